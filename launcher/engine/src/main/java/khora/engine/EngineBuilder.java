package khora.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import khora.api.audio.AudioDevice;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.layout.Layout;
import khora.dcc.simulator.Comparison;
import khora.dcc.simulator.Scenario;
import khora.engine.plugin.RequiredPlugin;
import khora.engine.save.Autosave;
import khora.scheduler.SchedulerBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Configures and starts an {@link Engine}. By default an engine is headless, runs at 60 Hz, has no plugins and writes
 * no files.
 */
public final class EngineBuilder {
    /** The highest frame rate. */
    public static final int MAX_FPS = 1000;

    /** The most threads that can run chunks. */
    public static final int MAX_WORKERS = SchedulerBuilder.MAX_WORKERS;

    /** The most frames that a sync test goes back. */
    public static final int MAX_SYNC_FRAMES = 600;

    @Nullable
    Game game;

    @Nullable
    Path gameJar;

    @Nullable
    Path stockBundles;

    List<Path> plugins = List.of();

    @Nullable
    Path events;

    @Nullable
    Path save;

    @Nullable
    Path resume;

    Autosave.@Nullable Plan autosave;

    @Nullable
    Display display;

    @Nullable
    Path config;

    @Nullable
    Path record;

    @Nullable
    Path replay;

    @Nullable
    Path capture;

    @Nullable
    Path csv;

    @Nullable
    Path plot;

    @Nullable
    Boolean simd;

    final List<String> assignments = new ArrayList<>();
    final List<RequiredPlugin> requiredPlugins = new ArrayList<>();
    List<String> sharedPackages = List.of();

    Consumer<String> logLevel = _ -> {};
    Path sensorRoot = Path.of("/");
    Path recordingFolder = Path.of("khora-recordings");
    Path dataFolder = Path.of("khora-data");

    @Nullable
    AudioDevice audioDevice;

    @Nullable
    Path audioOut;

    List<String> arguments = List.of();
    OptionalInt entities = OptionalInt.empty();
    OptionalInt workers = OptionalInt.empty();
    Layout layout = Layout.AUTO;

    @Nullable
    Path layoutProfile;

    @Nullable
    Path costProfile;

    long seed = 1;
    OptionalDouble fps = OptionalDouble.empty();
    int stepsPerSecond = 60;
    int repackEvery;
    boolean checks;
    boolean watch;
    boolean history;
    int syncFrames;

    @Nullable
    EmergencyStop emergencyStop;

    Timings timings = Timings.DEFAULT;

    EngineBuilder() {}

    /** Runs a game that is on the embedder's own class path or module path. */
    public EngineBuilder game(Game instance) {
        game = instance;
        gameJar = null;
        return this;
    }

    /** Runs the game in a bundle. */
    public EngineBuilder game(Path jar) {
        gameJar = jar;
        game = null;
        return this;
    }

    /**
     * Loads the bundles in a folder once, at the start. A plugin with the same symbolic name replaces such a bundle.
     */
    public EngineBuilder stockBundles(Path folder) {
        stockBundles = folder;
        return this;
    }

    /** Watches a folder for plugins, in place of any that were named before. It need not exist yet. */
    public EngineBuilder plugins(Path folder) {
        return plugins(List.of(folder));
    }

    /** Watches several folders for plugins, in place of any that were named before. Their jars count alike. */
    public EngineBuilder plugins(List<Path> folders) {
        plugins = List.copyOf(folders);
        return this;
    }

    /**
     * Has a plugin start before the game is set up, so that the game can name its agent and use its services. Without
     * the plugin, the engine does not start. A game's jar says the same in its manifest.
     *
     * @param symbolicName the plugin's {@code Bundle-SymbolicName}
     * @param versions a range such as {@code [1.2,2)}, or the least version
     */
    public EngineBuilder requirePlugin(String symbolicName, String versions) {
        requiredPlugins.add(RequiredPlugin.of(symbolicName, versions));
        return this;
    }

    /** Lets plugins import these packages of an embedding game. They must come from the class loader that has the engine. */
    public EngineBuilder sharePackages(String... packages) {
        for (String name : packages) {
            if (!name.matches("\\p{javaJavaIdentifierPart}+(\\.\\p{javaJavaIdentifierPart}+)*")) {
                throw new IllegalArgumentException("\"" + name + "\" is not the name of a package.");
            }
        }
        sharedPackages = List.of(packages);
        return this;
    }

    /** Reads settings from a file, and follows its edits. It need not exist yet. */
    public EngineBuilder config(Path file) {
        config = file;
        return this;
    }

    /** Gives one setting, as in {@code agents.render.mode=stable}. It wins over the file. */
    public EngineBuilder set(String assignment) {
        assignments.add(assignment);
        return this;
    }

    /**
     * Sets a listener for the setting {@code log.level}, which is called at the start and after each edit. The engine
     * binds no logger, so applying the level is up to the embedder.
     */
    public EngineBuilder onLogLevel(Consumer<String> listener) {
        logLevel = listener;
        return this;
    }

    /** Writes a trace from which the run can be reproduced to the bit. */
    public EngineBuilder record(Path file) {
        record = file;
        return this;
    }

    /** Sets the folder for the recordings that monitors start, such as the inspector; {@code khora-recordings} by default. */
    public EngineBuilder recordingFolder(Path folder) {
        recordingFolder = folder;
        return this;
    }

    /** Follows a trace in place of the clock, the input, the DCC and the plugin folder. */
    public EngineBuilder replay(Path file) {
        replay = file;
        return this;
    }

    /**
     * Writes the run's load as a scenario for the simulator when the engine is closed. The frames of {@code NAME.toml}
     * go to {@code NAME.frames.csv} beside it.
     */
    public EngineBuilder capture(Path file) {
        capture = file;
        return this;
    }

    /** Writes every frame to a CSV file when the engine is closed. */
    public EngineBuilder csv(Path file) {
        csv = file;
        return this;
    }

    /** Draws every frame in an SVG file when the engine is closed. */
    public EngineBuilder plot(Path file) {
        plot = file;
        return this;
    }

    /** Writes events to a file as they happen. */
    public EngineBuilder events(Path file) {
        events = file;
        return this;
    }

    /** Starts from a save instead of letting the game populate a new world. */
    public EngineBuilder load(Path file) {
        save = file;
        return this;
    }

    /**
     * Starts from a file if it exists, and guards it while the engine runs: a second engine on it is refused, and each
     * save to it keeps the last good one as {@code FILE.previous}, which is used if the file is damaged or missing. It
     * takes the place of {@link #load}.
     */
    public EngineBuilder resume(Path file) {
        resume = file;
        return this;
    }

    /** Saves to a file at intervals, in the background. A save that fails or is late is an alert. A replay makes none. */
    public EngineBuilder saveEvery(Duration period, Path file) {
        if (period.isNegative()) {
            throw new IllegalArgumentException("The time between two saves cannot be " + period + ".");
        }
        autosave = new Autosave.Plan(period, file);
        return this;
    }

    /** Shows frames on a display and takes its input. Without one the engine is headless. */
    public EngineBuilder display(Display shown) {
        display = shown;
        return this;
    }

    /** Plays the game's sound on a device, which stays the caller's to close. Without one the engine is silent. */
    public EngineBuilder audioDevice(AudioDevice device) {
        audioDevice = device;
        return this;
    }

    /** Mixes the sound into a WAV file, in step with the frames, in place of any device. */
    public EngineBuilder audioOut(Path file) {
        audioOut = file;
        return this;
    }

    /** Sets the game's {@linkplain GameContext#dataFolder folder for its user's files}; {@code khora-data} by default. */
    public EngineBuilder dataFolder(Path folder) {
        dataFolder = folder;
        return this;
    }

    /** Makes sensors read {@code sys} and {@code proc} under this folder instead of the file system's root. */
    public EngineBuilder sensorRoot(Path folder) {
        sensorRoot = folder;
        return this;
    }

    /** Sets the arguments that the game is handed. */
    public EngineBuilder arguments(List<String> values) {
        arguments = List.copyOf(values);
        return this;
    }

    /** Sets the number of entities that the game is asked for. */
    public EngineBuilder entities(int count) {
        entities = OptionalInt.of(count);
        return this;
    }

    /** Sets the seed that the game is handed; 1 by default. */
    public EngineBuilder seed(long value) {
        seed = value;
        return this;
    }

    /** Sets the number of threads that run chunks, the frame thread included. By default, one per processor. */
    public EngineBuilder workers(int count) {
        workers = OptionalInt.of(count);
        return this;
    }

    /** Sets the frame rate to hold, whatever the settings say. */
    public EngineBuilder fps(double rate) {
        if (!(rate >= 1 && rate <= MAX_FPS)) {
            throw new IllegalArgumentException("fps must be from 1 to " + MAX_FPS + ", not " + rate + ".");
        }
        fps = OptionalDouble.of(rate);
        return this;
    }

    /** Sets the rate of the fixed step, unless the game sets its own; 60 by default. */
    public EngineBuilder stepsPerSecond(int rate) {
        stepsPerSecond = rate;
        return this;
    }

    /** Sets whether the game may use vector kernels; by default it may. */
    public EngineBuilder simd(boolean allowed) {
        simd = allowed;
        return this;
    }

    /** Forces every component whose layout is not pinned into a layout. */
    public EngineBuilder layout(Layout forced) {
        layout = forced;
        return this;
    }

    /** Starts components in the layouts of a file from {@link Engine#saveLayoutProfile}. A forced layout wins. */
    public EngineBuilder layoutProfile(Path file) {
        layoutProfile = file;
        return this;
    }

    /**
     * Has the DCC start from the costs in a file, if that exists, and writes them there when the engine is closed. A file that
     * cannot be read or written is an alert, and never a failure. A replay leaves it alone.
     */
    public EngineBuilder costProfile(Path file) {
        costProfile = file;
        return this;
    }

    /** Moves every component whose layout is not pinned to the next layout every so many frames; 0 for never. */
    public EngineBuilder repackEvery(int frames) {
        if (frames < 0) {
            throw new IllegalArgumentException("repackEvery must be 0 or more, not " + frames + ".");
        }
        repackEvery = frames;
        return this;
    }

    /**
     * Switches the checked mode on, for the game's world and the agents' own. It refuses misuse of rows, columns, handles
     * and threads by name, changes no result, and makes loops several times slower.
     */
    public EngineBuilder checks(boolean enabled) {
        checks = enabled;
        return this;
    }

    /**
     * Sets whether the game is reloaded whenever its {@linkplain #game(Path) jar} is rebuilt, keeping the world, the window
     * and the mode. Watching switches the {@linkplain #checks checked mode} on. It does not go with a recording or a replay.
     */
    public EngineBuilder watch(boolean enabled) {
        watch = enabled;
        checks |= enabled;
        return this;
    }

    /** Sets whether a history is kept for {@link Engine#time}, unless the setting {@code history.enabled} says. */
    public EngineBuilder history(boolean enabled) {
        history = enabled;
        return this;
    }

    /**
     * After each frame, has the last so many run again on another number of workers and in other layouts. At the first difference
     * the event {@code sync.failed} names it, and the run is over and {@linkplain Engine#hasGameFailed has failed}.
     */
    public EngineBuilder syncTest(int frames) {
        if (frames < 1 || frames > MAX_SYNC_FRAMES) {
            throw new IllegalArgumentException(
                    "A sync test goes back 1 to " + MAX_SYNC_FRAMES + " frames, not " + frames + ".");
        }
        syncFrames = frames;
        return this;
    }

    /** Connects a stop to the engine that is started next. */
    public EngineBuilder emergencyStop(EmergencyStop stop) {
        emergencyStop = stop;
        return this;
    }

    /** Replaces the poll periods and time limits, so that a test need not wait for the real ones. */
    EngineBuilder timings(Timings values) {
        timings = values;
        return this;
    }

    /**
     * Sets the game up, loads the plugins and starts the engine's threads. The caller becomes the frame thread.
     *
     * @throws EngineException if the game, the settings or one of the files cannot be used
     */
    public Engine start() {
        return EngineStarter.start(this);
    }

    /**
     * Loads a jar into an engine that runs no frame, and returns what it offers or why it is refused. This runs the
     * jar's code.
     *
     * @throws EngineException if the game or the settings cannot be used
     */
    public JarCheck check(Path jar) {
        return EngineStarter.check(this, jar);
    }

    /**
     * Loads the bundles and the settings, and starts no engine.
     *
     * @throws EngineException if the settings cannot be used
     */
    public Workbench workbench() {
        return workbench(List.of(), List.of());
    }

    Workbench workbench(List<Path> trialJars, List<String> moreAssignments) {
        List<String> all = new ArrayList<>(assignments);
        all.addAll(moreAssignments);
        return new Workbench(
                config, all, logLevel, sharedPackages, stockBundles, plugins, trialJars, timings.bundleTimeout());
    }

    /**
     * Simulates a scenario twice: with this builder's bundles and settings, and with a change to them.
     *
     * @param with jars with heuristics to add, each of which replaces any bundle of its name
     * @param without the names of bundles with heuristics to leave out
     * @param changedSettings each as {@code KEY=VALUE}
     * @throws EngineException if a jar is refused or has no heuristic, a name is unknown, or the settings cannot be used
     */
    public Comparison compare(Scenario scenario, List<Path> with, List<String> without, List<String> changedSettings) {
        return new CandidateChange(with, without, changedSettings).compare(this, scenario);
    }
}
