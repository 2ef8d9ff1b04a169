/** Carries a game's sounds to the audio agent, and the agent's mix to a file. It mixes nothing itself. */
package khora.engine.audio;
