package khora.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Layout;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code khora run}. Picocli fills them in. */
final class RunOptions {
    enum Switch {
        ON,
        OFF
    }

    @Parameters(
            paramLabel = "[GAME.jar] [-- ARGS]",
            hideParamSyntax = true,
            description = "The game, by default the swarm; and its own arguments.")
    List<String> operands = new ArrayList<>();

    @Option(names = "--headless", description = "Open no window. Rendering still happens, into memory.")
    boolean headless;

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Stop after N frames. Headless, each is exactly one fixed step.")
    @Nullable
    Integer frames;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = Numbers.Seconds.class,
            description = "Stop after S seconds of wall time.")
    @Nullable
    Double seconds;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Numbers.Fps.class,
            description = "The frame rate to hold. Default: 60.")
    double fps = 60;

    @Option(names = "--unpaced", description = "Do not wait between frames. Headless, each is exactly one fixed step.")
    boolean unpaced;

    @Option(
            names = "--seed",
            paramLabel = "N",
            converter = Numbers.Seed.class,
            description = "Handed to the game. Default: 1.")
    long seed = 1;

    @Option(
            names = "--entities",
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Handed to the game.")
    @Nullable
    Integer entities;

    @Option(
            names = "--workers",
            paramLabel = "N",
            converter = Numbers.Workers.class,
            description = "Threads that run chunks, the frame thread included. Default: the processors available.")
    @Nullable
    Integer workers;

    @Option(names = "--simd", paramLabel = "on|off", description = "Vector kernels or their scalar twins. Default: on.")
    Switch simd = Switch.ON;

    @Option(
            names = "--layout",
            paramLabel = "auto|fields|rows|split",
            description = "Force the layout of every component that is not pinned.")
    Layout layout = Layout.AUTO;

    @Option(
            names = "--repack-every",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Rotate those layouts every N frames.")
    int repackEvery;

    @Option(names = "--plugins", paramLabel = "DIR", description = "The folder to watch. Default: ./khora-plugins.")
    Path plugins = Path.of("khora-plugins");

    @Option(names = "--sensor-root", paramLabel = "DIR", description = "Read sys/ and proc/ under DIR.")
    @Nullable
    Path sensorRoot;

    @Option(names = "--load", paramLabel = "FILE", description = "Resume from a save.")
    @Nullable
    Path load;

    @Option(names = "--save", paramLabel = "FILE", description = "Save the world at exit.")
    @Nullable
    Path save;

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Write the last frame.")
    @Nullable
    Path screenshot;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write a report at exit.")
    @Nullable
    Path report;

    @Option(names = "--events", paramLabel = "FILE.jsonl", description = "Write events as they happen.")
    @Nullable
    Path events;

    /** Checks the files named, before anything has been started or overwritten. */
    Outputs checkFiles(Path game) {
        if (Files.exists(plugins) && !Files.isDirectory(plugins)) {
            throw new Failure(
                    Failure.BAD_INPUT, "--plugins " + plugins + " is a file. Name the folder that holds the jars.");
        }
        if (sensorRoot != null && !Files.isDirectory(sensorRoot)) {
            throw new Failure(Failure.BAD_INPUT, "--sensor-root " + sensorRoot + " is not a folder.");
        }
        Outputs outputs = new Outputs();
        outputs.protect("the game", game);
        outputs.check("--save", save);
        outputs.protect("--load", load);
        outputs.check("--screenshot", screenshot);
        outputs.check("--report", report);
        outputs.check("--events", events);
        return outputs;
    }

    EngineBuilder engine() {
        EngineBuilder builder = Engine.builder()
                .stockBundles(Installation.stockBundles())
                .plugins(plugins)
                .fps(fps)
                .seed(seed)
                .simd(simd == Switch.ON)
                .layout(layout)
                .repackEvery(repackEvery);
        if (entities != null) {
            builder.entities(entities);
        }
        if (workers != null) {
            builder.workers(workers);
        }
        if (sensorRoot != null) {
            builder.sensorRoot(sensorRoot);
        }
        if (load != null) {
            builder.load(load);
        }
        if (events != null) {
            builder.events(events);
        }
        return builder;
    }
}
