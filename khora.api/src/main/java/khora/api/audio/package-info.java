/** Sounds and music: what a game loads and plays, and what an audio agent mixes. */
package khora.api.audio;
