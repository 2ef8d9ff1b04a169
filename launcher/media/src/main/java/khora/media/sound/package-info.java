/** Decodes WAV and Ogg Vorbis. */
package khora.media.sound;
