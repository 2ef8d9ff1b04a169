package khora.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.layout.Layout;
import khora.dcc.capture.CaptureFormat;
import khora.engine.EngineBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code khora run}. Picocli fills them in. */
final class RunOptions {
    private static final Path DEFAULT_CONFIG = Path.of("khora.toml");

    private static final String INSPECTOR = "plugins.'khora.inspector'.";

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
            converter = NumberConverters.Positive.class,
            description = "Stop after N frames. Headless, each is exactly one fixed step.")
    @Nullable
    Integer frames;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            converter = NumberConverters.Seconds.class,
            description = "Stop after S seconds of wall time.")
    @Nullable
    Double seconds;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = NumberConverters.Fps.class,
            description = "The frame rate to hold. Default: 60.")
    @Nullable
    Double fps;

    @Option(
            names = "--vsync",
            paramLabel = "on|off",
            description = "Wait for the display's refresh. Default: on, unless OpenGL runs in software.")
    @Nullable
    Switch vsync;

    @Option(names = "--unpaced", description = "Do not wait between frames. Headless, each is exactly one fixed step.")
    boolean unpaced;

    @Option(
            names = "--seed",
            paramLabel = "N",
            converter = NumberConverters.Seed.class,
            description = "Handed to the game. Default: 1.")
    long seed = 1;

    @Option(
            names = "--entities",
            paramLabel = "N",
            converter = NumberConverters.Count.class,
            description = "Handed to the game.")
    @Nullable
    Integer entities;

    @Option(
            names = "--workers",
            paramLabel = "N",
            converter = NumberConverters.Workers.class,
            description = "Threads that run chunks, the frame thread included. Default: the processors available.")
    @Nullable
    Integer workers;

    @Option(names = "--simd", paramLabel = "on|off", description = "Vector kernels or their scalar twins. Default: on.")
    @Nullable
    Switch simd;

    @Option(
            names = "--layout",
            paramLabel = "auto|fields|rows|split",
            description = "Force the layout of every component that is not pinned.")
    Layout layout = Layout.AUTO;

    @Option(
            names = "--repack-every",
            paramLabel = "N",
            converter = NumberConverters.Positive.class,
            description = "Rotate those layouts every N frames.")
    int repackEvery;

    @Option(names = "--checks", description = "Refuse misuse of the world by name. Slower; the results are the same.")
    boolean checks;

    @Option(names = "--watch", description = "Reload the game when its jar is rebuilt. Implies --checks.")
    boolean watch;

    @Option(
            names = "--sync-test",
            paramLabel = "N",
            description = "After each frame, run the last N again and name the first difference.")
    @Nullable
    Integer syncTest;

    @Option(names = "--layout-profile", paramLabel = "FILE", description = "Start in the layouts of a profile.")
    @Nullable
    Path layoutProfile;

    @Option(names = "--save-layout-profile", paramLabel = "FILE", description = "Write the layouts learnt at exit.")
    @Nullable
    Path saveLayoutProfile;

    @Option(
            names = "--cost-profile",
            paramLabel = "FILE",
            description = "Start from the costs in FILE, and write them at exit.")
    @Nullable
    Path costProfile;

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "A folder to watch. Repeatable. Default: khora-plugins.")
    List<Path> plugins = List.of(Path.of("khora-plugins"));

    @Mixin
    SettingsOptions settings;

    @Option(names = "--sensor-root", paramLabel = "DIR", description = "Read sys/ and proc/ under DIR.")
    @Nullable
    Path sensorRoot;

    @Option(names = "--load", paramLabel = "FILE", description = "Resume from a save.")
    @Nullable
    Path load;

    @Option(names = "--save", paramLabel = "FILE", description = "Save the world at exit.")
    @Nullable
    Path save;

    @Option(names = "--resume", paramLabel = "FILE", description = "Load FILE if it exists, and save to it at exit.")
    @Nullable
    Path resume;

    @Option(
            names = "--save-every",
            paramLabel = "SECONDS",
            converter = NumberConverters.Seconds.class,
            description = "Also save as the game runs, off the frame thread.")
    @Nullable
    Double saveEvery;

    @Option(names = "--record", paramLabel = "FILE", description = "Write a trace of all that followed the clock.")
    @Nullable
    Path record;

    @Option(names = "--replay", paramLabel = "FILE", description = "Reproduce a recorded run, to its end.")
    @Nullable
    Path replay;

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Write the last frame.")
    @Nullable
    Path screenshot;

    @Option(
            names = "--audio-out",
            paramLabel = "FILE.wav",
            description = "Mix the sound into a file, in step with the frames.")
    @Nullable
    Path audioOut;

    @Option(names = "--report", paramLabel = "FILE.json", description = "Write a report at exit.")
    @Nullable
    Path report;

    @Option(names = "--events", paramLabel = "FILE.jsonl", description = "Write events as they happen.")
    @Nullable
    Path events;

    @Option(
            names = "--capture",
            paramLabel = "FILE.toml",
            description =
                    "Write the run's load at exit, as a scenario for simulate, with its frames in FILE.frames.csv.")
    @Nullable
    Path capture;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write every frame at exit.")
    @Nullable
    Path csv;

    @Option(names = "--plot", paramLabel = "FILE.svg", description = "Draw every frame at exit.")
    @Nullable
    Path plot;

    @Option(
            names = "--inspect",
            paramLabel = "PORT",
            arity = "0..1",
            fallbackValue = "0",
            converter = NumberConverters.Port.class,
            description = "Serve the inspector on loopback. Default: any free port.")
    @Nullable
    Integer inspect;

    /** Validates the file options, before anything is started or overwritten. */
    OutputFiles checkFiles(Path game) {
        for (Path folder : plugins) {
            if (Files.exists(folder) && !Files.isDirectory(folder)) {
                throw new CommandFailure(
                        CommandFailure.BAD_INPUT,
                        "--plugins " + folder + " is a file. Name the folder that holds the jars.");
            }
        }
        if (sensorRoot != null) {
            OutputFiles.requireFolder("--sensor-root", sensorRoot);
        }
        if (resume != null && (load != null || save != null)) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT, "--resume stands for both --load and --save. Give it alone, or those.");
        }
        if (watch && (record != null || replay != null)) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "--watch does not go with " + (record != null ? "--record" : "--replay")
                            + ", since a trace holds one build of a game. Drop one.");
        }
        if (inspect != null && replay != null) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "--inspect has nothing to show under --replay, where the DCC does not run. Drop one.");
        }
        if (saveEvery != null && save == null && resume == null) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT, "--save-every needs a file. Add --save FILE or --resume FILE.");
        }
        OutputFiles outputs = new OutputFiles();
        outputs.protect("the game", game);
        outputs.protect("--config", requireNonNullElse(settings.config, DEFAULT_CONFIG));
        outputs.protect("--replay", replay);
        outputs.claim("--cost-profile", costProfile);
        outputs.check("--save", save);
        if (replay == null) {
            outputs.check("--resume", resume);
        } else {
            outputs.protect("--resume", resume);
        }
        outputs.protect("--load", load);
        outputs.check("--save-layout-profile", saveLayoutProfile);
        outputs.protect("--layout-profile", layoutProfile);
        outputs.check("--screenshot", screenshot);
        outputs.check("--audio-out", audioOut);
        outputs.check("--report", report);
        outputs.check("--events", events);
        outputs.check("--record", record);
        if (capture != null) {
            outputs.check("--capture", capture);
            outputs.check("--capture's data", CaptureFormat.dataFileOf(capture));
        }
        outputs.check("--csv", csv);
        outputs.check("--plot", plot);
        return outputs;
    }

    /** Returns the file to save to. A replay leaves alone the save that it was told to start from. */
    @Nullable
    Path saveFile() {
        if (replay != null) {
            return save == null || (load != null && OutputFiles.isSame(load, save)) ? null : save;
        }
        return resume != null ? resume : save;
    }

    EngineBuilder engine() {
        EngineBuilder builder = settings.engine()
                .config(requireNonNullElse(settings.config, DEFAULT_CONFIG))
                .plugins(plugins)
                .seed(seed)
                .checks(checks)
                .watch(watch)
                .layout(layout)
                .repackEvery(repackEvery);
        ifGiven(fps, builder::fps);
        ifGiven(simd, choice -> builder.simd(choice == Switch.ON));
        ifGiven(layoutProfile, builder::layoutProfile);
        Installation.game()
                .flatMap(UserData::folderOf)
                .ifPresent(folder -> builder.costProfile(folder.resolve("costs.toml"))
                        .recordingFolder(folder.resolve("recordings")));
        ifGiven(costProfile, builder::costProfile);
        ifGiven(entities, builder::entities);
        ifGiven(workers, builder::workers);
        ifGiven(sensorRoot, builder::sensorRoot);
        ifGiven(load, builder::load);
        ifGiven(resume, builder::resume);
        ifGiven(
                saveEvery,
                seconds -> ifGiven(
                        saveFile(), file -> builder.saveEvery(Duration.ofNanos(Math.round(seconds * 1e9)), file)));
        ifGiven(audioOut, builder::audioOut);
        ifGiven(events, builder::events);
        ifGiven(record, builder::record);
        ifGiven(replay, builder::replay);
        ifGiven(capture, builder::capture);
        ifGiven(csv, builder::csv);
        ifGiven(plot, builder::plot);
        if (syncTest != null && (syncTest < 1 || syncTest > EngineBuilder.MAX_SYNC_FRAMES)) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "--sync-test takes 1 to " + EngineBuilder.MAX_SYNC_FRAMES + " frames, not " + syncTest + ".");
        }
        ifGiven(syncTest, builder::syncTest);
        ifGiven(
                inspect,
                port -> builder.history(true).set(INSPECTOR + "serve=true").set(INSPECTOR + "port=" + port));
        return builder;
    }

    private static <T> void ifGiven(@Nullable T value, Consumer<T> setter) {
        if (value != null) {
            setter.accept(value);
        }
    }
}
