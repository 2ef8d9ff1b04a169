/** The sound card. */
package khora.media;
