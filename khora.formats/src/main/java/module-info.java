import org.jspecify.annotations.NullMarked;

/**
 * Reads and writes the text formats that the control core and the engine share. Nothing here is for users.
 *
 * <p>{@code toml} reads users' files, {@code json} writes reports and logs, and {@code timeline} writes the frames of a
 * run as CSV or SVG.
 */
@NullMarked
// The modules that it is exported to are built after this one, and tomlj has a module name but no descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module khora.formats {
    requires transitive khora.api;
    requires java.xml;
    requires org.tomlj;
    requires tools.jackson.core;

    exports khora.formats to
            khora.dcc,
            khora.engine;
    exports khora.formats.json to
            khora.cli,
            khora.dcc,
            khora.engine;
    exports khora.formats.timeline to
            khora.dcc,
            khora.engine;
    exports khora.formats.toml to
            khora.dcc,
            khora.engine;
}
