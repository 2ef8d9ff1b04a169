import org.jspecify.annotations.NullMarked;

/** What games and plugins compile against: interfaces, values and annotations. */
@NullMarked
@SuppressWarnings("module") // The modules that the SPI is exported to are built after this one.
module khora.api {
    requires transitive org.jspecify;
    requires static java.desktop;

    exports khora.api.agent;
    exports khora.api.audio;
    exports khora.api.control;
    exports khora.api.ecs;
    exports khora.api.game;
    exports khora.api.inspect;
    exports khora.api.layout;
    exports khora.api.render;
    exports khora.api.schedule;
    exports khora.api.settings;
    exports khora.api.generated;
    exports khora.api.spi to
            khora.ecs,
            khora.scheduler,
            khora.formats,
            khora.dcc,
            khora.cli,
            khora.engine;
    exports khora.api.media to
            khora.media;

    uses khora.api.audio.SoundDecoder;
    uses khora.api.media.MediaLog;
    uses khora.api.render.Typesetter.Factory;
}
