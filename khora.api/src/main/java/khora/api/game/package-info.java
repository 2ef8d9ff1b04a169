/** What a game implements, and what the engine hands it. */
package khora.api.game;
