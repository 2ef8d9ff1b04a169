/**
 * The engine's exported API, and the code that wires an engine together. Start at {@link khora.engine.Engine}.
 *
 * <p>{@code EngineParts} is the composition root, and {@code EngineStarter} starts it. No other class knows every part. The subpackages never
 * import this package, so {@code DisplayAdapter} connects the exported {@link khora.engine.Display} to them.
 */
package khora.engine;
