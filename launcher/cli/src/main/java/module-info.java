import org.jspecify.annotations.NullMarked;

/**
 * The {@code khora} command. {@code khora.cli} holds the subcommands, {@code log} the SLF4J provider, and {@code ship}
 * the code behind {@code khora package}.
 *
 * <p>The module requires all of {@code java.se}, so that games and plugins can use any of it.
 */
@NullMarked
module khora.cli {
    requires info.picocli;
    requires java.se;
    requires jdk.management;
    requires khora.ecs;
    requires khora.engine;
    requires khora.formats;
    requires khora.install;
    requires khora.media;
    requires khora.simd;
    requires khora.window;
    requires org.apache.commons.compress;
    requires org.slf4j;
    requires tools.jackson.core;

    opens khora.cli to
            info.picocli;

    provides org.slf4j.spi.SLF4JServiceProvider with
            khora.cli.log.LogProvider;
}
