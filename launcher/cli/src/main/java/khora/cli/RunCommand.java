package khora.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import khora.api.spi.OutputFile;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import khora.media.SoundCard;
import khora.window.NoWindowException;
import khora.window.Window;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code khora run}: runs a game's frame loop, and then writes the files that were asked for. */
@Command(
        name = "run",
        description = "Run a game. A shipped game runs itself, and Khora alone runs the swarm example.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class RunCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(RunCommand.class);
    private static final int FRAMES_WITHOUT_A_DISPLAY = 600;

    @Spec
    CommandSpec spec;

    @Mixin
    RunOptions options;

    @Override
    public Integer call() {
        List<String> all = spec.commandLine().getParseResult().originalArgs();
        List<String> gameArguments = all.contains("--") ? all.subList(all.indexOf("--") + 1, all.size()) : List.of();
        Path game = game(options.operands.subList(0, options.operands.size() - gameArguments.size()));
        OutputFiles outputs = options.checkFiles(game);
        EngineBuilder builder = options.engine().game(game).arguments(gameArguments);

        RunSupervisor supervisor = new RunSupervisor(options.saveFile() != null);
        Shutdown.listen(supervisor);
        UserData.folderOf(game).ifPresent(builder::dataFolder);
        try (Window window = openWindow();
                SoundCard soundCard = window == null ? null : new SoundCard()) {
            if (soundCard != null) {
                builder.audioDevice(soundCard);
            }
            if (window != null) {
                if (options.vsync != null) {
                    window.setVsync(options.vsync == RunOptions.Switch.ON);
                }
                builder.display(window);
            }
            try (Engine engine =
                    builder.emergencyStop(supervisor.emergencyStop()).start()) {
                supervisor.started(
                        fileWriters(outputs, engine, window, supervisor),
                        () -> engine.hasGameFailed() || outputs.anyFailed());
                options.plugins.forEach(folder -> LOG.info(
                        "Watching {} for plugins", folder.toAbsolutePath().normalize()));
                runFrames(engine, window == null, supervisor);
                supervisor.enter(RunSupervisor.Phase.WRITING);
                supervisor.writeFiles();
                supervisor.enter(RunSupervisor.Phase.CLOSING);
            }
            return supervisor.status();
        } finally {
            supervisor.enter(RunSupervisor.Phase.ENDED);
        }
    }

    /** Returns a step for each file that is written at the end, by the frame thread or by one that takes over. */
    private List<Runnable> fileWriters(
            OutputFiles outputs, Engine engine, @Nullable Window window, RunSupervisor supervisor) {
        return List.of(
                () -> outputs.write(options.saveFile(), file -> {
                    if (supervisor.hasTakenOver()) {
                        long step = supervisor.emergencyStop().save(file);
                        Main.printMessage(
                                file + " holds the last whole frame, which ended after step " + step + ".", 0);
                    } else {
                        engine.saveNow(file);
                    }
                }),
                () -> outputs.write(options.saveLayoutProfile, engine::saveLayoutProfile),
                () -> outputs.write(options.screenshot, file -> {
                    if (window != null && supervisor.hasTakenOver()) {
                        throw new IOException("only the frame thread can read the window");
                    }
                    Screenshot.write(window == null ? engine.surface() : window.capture(), file);
                }),
                () -> outputs.write(options.report, file -> OutputFile.write(file, engine.report())));
    }

    private static Path game(List<String> operands) {
        if (operands.size() > 1) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "run takes one game, and got " + String.join(" and ", operands)
                            + ". Put the game's arguments after --.");
        }
        try {
            return operands.isEmpty() ? Installation.swarm() : Path.of(operands.getFirst());
        } catch (InvalidPathException e) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT, operands.getFirst() + " is not a file name: " + e.getReason() + ".");
        }
    }

    private @Nullable Window openWindow() {
        if (options.headless) {
            return null;
        }
        try {
            return Window.open("Khora", 1280, 720);
        } catch (NoWindowException e) {
            boolean unlimited = options.frames == null && options.seconds == null && options.replay == null;
            options.frames = unlimited ? Integer.valueOf(FRAMES_WITHOUT_A_DISPLAY) : options.frames;
            LOG.info(
                    "There is no display ({}), so this runs {}headless",
                    e.getMessage(),
                    unlimited ? FRAMES_WITHOUT_A_DISPLAY + " frames " : "");
            return null;
        }
    }

    private void runFrames(Engine engine, boolean headless, RunSupervisor supervisor) {
        boolean lockstep = headless && (options.frames != null || options.unpaced);
        long frames = options.frames == null ? Long.MAX_VALUE : options.frames;
        long nanos = options.seconds == null ? Long.MAX_VALUE : Math.round(options.seconds * 1e9);
        long start = System.nanoTime();
        long previous = start;
        do {
            long paced = options.unpaced ? 0 : engine.awaitNextFrame();
            long now = System.nanoTime();
            if (lockstep) {
                engine.step();
            } else {
                engine.frame(options.unpaced ? now - previous : paced);
            }
            previous = now;
        } while (engine.frames() < frames
                && System.nanoTime() - start < nanos
                && !engine.isOver()
                && !supervisor.isStopRequested());
    }
}
