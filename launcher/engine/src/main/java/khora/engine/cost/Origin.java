package khora.engine.cost;

/**
 * Where an agent's costs were measured. They are trusted only if all of this is the same again.
 *
 * @param machine the hardware and the JVM, and the options that change what code costs on them
 * @param khora the version of Khora
 * @param game the game's name and version
 * @param code the build of the bundle that holds the agent, or its class if that is in no bundle
 */
record Origin(String machine, String khora, String game, String code) {}
