import org.jspecify.annotations.NullMarked;

/**
 * The library that a game embeds: it joins the ECS, the scheduler and the DCC into one engine, and hosts plugins in
 * Apache Felix. Start at {@link khora.engine.Engine}. It binds no SLF4J provider.
 *
 * <p>Only {@code khora.engine} is exported to users. The internal packages are:
 *
 * <ul>
 * <li>{@code loop}, which runs a frame, and {@code frame}, through which the other parts take part in one;
 * <li>{@code game}, {@code input}, {@code save} and {@code settings}, which serve the game;
 * <li>{@code plugin}, which loads bundles, {@code extension}, which puts them into effect, and {@code agent}, which
 * runs their agents;
 * <li>{@code lock}, the lock file of a plugin folder;
 * <li>{@code control} and {@code layout}, which drive the DCC and the choice of memory layouts, and {@code cost}, which
 * keeps what the DCC has measured;
 * <li>{@code trace}, the format that {@code recording} writes and {@code replay} plays back;
 * <li>{@code event}, {@code timing}, {@code report} and {@code inspect}, which show what the engine does;
 * <li>{@code ending}, which ends a run whatever the game and the plugins do.
 * </ul>
 */
@NullMarked
// HdrHistogram has no module descriptor, and the installer is built after this module.
@SuppressWarnings({"requires-automatic", "module"})
module khora.engine {
    requires transitive khora.api;
    requires static java.desktop;
    requires java.management;
    requires static java.sql;
    requires java.xml;
    requires jdk.jfr;
    requires jdk.management;
    requires transitive khora.dcc;
    requires khora.ecs;
    requires khora.formats;
    requires khora.scheduler;
    requires khora.simd;
    requires HdrHistogram;
    requires org.apache.felix.framework;
    requires org.slf4j;
    requires tools.jackson.core;

    exports khora.engine;
    exports khora.engine.lock to
            khora.install;
    exports khora.engine.plugin to
            khora.install;

    uses org.osgi.framework.launch.FrameworkFactory;

    provides java.net.spi.URLStreamHandlerProvider with
            khora.engine.plugin.BundleUrls;
}
