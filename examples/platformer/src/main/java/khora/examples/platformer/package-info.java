/** Lantern Hill, a small platform game. Start at {@link khora.examples.platformer.Platformer}. */
package khora.examples.platformer;
