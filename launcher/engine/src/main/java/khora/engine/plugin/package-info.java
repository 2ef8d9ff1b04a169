/**
 * Bundles. The {@code Container} is Felix; a {@code FolderScanner} notices files; the {@code Deployer} decides which
 * {@code BundleFile} runs for each name and hands its services to the engine as a {@code Plugin}. All of it happens on
 * the {@code PluginHost}'s thread, never on the frame's.
 */
package khora.engine.plugin;
