/** What loading sounds and fonts has in common. */
package khora.api.media;
