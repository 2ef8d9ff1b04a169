package khora.engine.game;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import khora.api.agent.Agent;
import khora.api.audio.Audio;
import khora.api.control.Control;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.game.Action;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.game.Performance;
import khora.api.game.Screen;
import khora.api.generated.Binding;
import khora.api.schedule.Schedule;
import khora.api.spi.AtomicFile;
import khora.api.spi.ContextLoader;
import khora.api.spi.HostedWorld;
import khora.api.spi.Owner;
import khora.api.spi.ScheduleControl;
import khora.api.spi.Throwables;
import khora.dcc.link.OwnedHints;
import khora.engine.agent.AgentRegistry;
import khora.engine.input.BoundAction;
import khora.engine.plugin.GameRequirements;
import org.jspecify.annotations.Nullable;

/**
 * One version of a game, and the context through which it reaches the engine. All that it registers belongs to its
 * {@link Owner}.
 *
 * <p>A version that a reload brings is <em>on trial</em> until it is accepted. What it asks for meanwhile that could not
 * be taken back, such as a save or a change to the window, is held back until then.
 */
final class GameSession implements GameContext {
    final Owner owner;

    private final GameHost.Parts parts;
    private final Game game;
    private final GameRequirements requirements;
    private final Schedule schedule;
    private final ScheduleControl scheduleControl;
    private final Control control;
    private final GameScreen screen;

    /** Both are guarded by this session's lock. */
    private final List<Runnable> heldBack = new ArrayList<>();

    private final List<Agent> agentsOfTrial = new ArrayList<>();
    private volatile boolean onTrial;

    /** The names of the singletons that its set-up has made, or null until that has returned. */
    private @Nullable Set<String> singletonsOfSetUp;

    private List<Record> initialSingletons = List.of();

    /** Creates the first version or, given the one that runs, a successor on trial. */
    GameSession(GameHost.Parts parts, Game game, GameRequirements requirements, @Nullable GameSession running) {
        this.parts = parts;
        this.game = game;
        scheduleControl = parts.services().scheduleControl();
        this.requirements = requirements;
        onTrial = running != null;
        owner = ((HostedWorld) parts.services().world()).owners().open();
        schedule = new GameSchedule(parts.services().scheduler(), owner);
        control = OwnedHints.ofGame(parts.hints(), owner);
        screen = new GameScreen(
                parts.screen(), this::whenAccepted, running == null ? Map.of() : running.screen.askedInSetUp());
    }

    private void call(Runnable gameCode) {
        owner.run(() -> ContextLoader.run(game, gameCode));
    }

    void setUp() {
        HostedWorld world = (HostedWorld) world();
        Set<String> before = world.singletonNames();
        call(() -> game.setUp(this));
        screen.setUpEnded();
        Set<String> made = new HashSet<>(world.singletonNames());
        made.removeAll(before);
        singletonsOfSetUp = made;
        initialSingletons = parts.keepsHistory() ? world.browser().singletonRecords(made) : List.of();
    }

    Set<String> singletonsOfSetUp() {
        return requireNonNull(singletonsOfSetUp);
    }

    List<Record> initialSingletons() {
        return initialSingletons;
    }

    void populate() {
        call(() -> game.populate(this));
    }

    /** Gives the game its last call, and serves the saves that it asks for. A failure goes to the registry. */
    void tearDown() {
        if (singletonsOfSetUp == null) {
            return;
        }
        String name = game.getClass().getName() + ".tearDown";
        AgentRegistry agents = parts.agents();
        try {
            parts.timer()
                    .run(
                            AgentRegistry.GAME,
                            name,
                            () -> call(() -> game.tearDown(this)),
                            agents.failures()::noteGameFailure);
        } catch (Throwable e) {
            agents.failures().worldFailed(new IllegalStateException(name + " failed: " + Throwables.describe(e), e));
        }
        parts.saves().flush();
    }

    boolean overridesTearDown() {
        try {
            return game.getClass().getMethod("tearDown", GameContext.class).getDeclaringClass() != Game.class;
        } catch (NoSuchMethodException e) {
            throw new AssertionError("Every game has the method", e);
        } catch (LinkageError _) {
            // Another of its methods names a class that is absent.
            return true;
        }
    }

    /** Returns the agents that it has added on trial since the last call. */
    synchronized List<Agent> takeAgents() {
        List<Agent> agents = List.copyOf(agentsOfTrial);
        agentsOfTrial.clear();
        return agents;
    }

    /** Ends the trial, and does what was held back. */
    synchronized void accept() {
        onTrial = false;
        takeAgents().forEach(this::addAgent);
        heldBack.forEach(Runnable::run);
        heldBack.clear();
    }

    private boolean isRerunning() {
        return scheduleControl.isCallerRerunning();
    }

    /**
     * Drops the request if it comes from a step that is being run again, or if this version has been rejected or replaced, since a
     * thread of its own may outlive it.
     */
    private synchronized void whenAccepted(Runnable request) {
        if (owner.isClosed() || isRerunning()) {
            return;
        }
        if (onTrial) {
            heldBack.add(request);
        } else {
            request.run();
        }
    }

    @Override
    public World world() {
        return parts.services().world();
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public synchronized void addAgent(Agent agent) {
        requireNonNull(agent, "The agent is null.");
        if (onTrial) {
            agentsOfTrial.add(agent);
        } else {
            parts.extensions().addGameAgent(agent, owner);
        }
    }

    @Override
    public <T> T service(Class<T> type) {
        return requirements.service(type);
    }

    @Override
    public Control control() {
        return control;
    }

    @Override
    public Input input() {
        return parts.input().state();
    }

    @Override
    public Action action(String name, Key... defaults) {
        Action action = new BoundAction(name, List.of(defaults), parts.input().state());
        parts.extensions().noteAction(name);
        return action;
    }

    @Override
    public Audio audio() {
        return parts.services().audio();
    }

    @Override
    public void setStepsPerSecond(int rate) {
        int before = parts.services().scheduler().stepsPerSecond();
        if (rate != before && (onTrial || singletonsOfSetUp != null)) {
            throw new IllegalStateException(
                    "The game runs at " + before + " steps a second. Only the setUp of a new start can change that.");
        }
        parts.stepRate().accept(rate);
    }

    @Override
    public Path dataFolder() {
        try {
            return Files.createDirectories(parts.options().dataFolder());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The data folder " + parts.options().dataFolder() + " cannot be made: " + AtomicFile.describe(e),
                    e);
        }
    }

    @Override
    public Screen screen() {
        return screen;
    }

    @Override
    public Performance performance() {
        return parts.performance();
    }

    @Override
    public CompletableFuture<Path> save(Path file) {
        return request(file, "saved", () -> parts.saves().save(file));
    }

    @Override
    public CompletableFuture<Path> load(Path file) {
        // A game that loads as it is set up gets the world that the reload has kept, in place of the file's.
        boolean keepsWorld = onTrial;
        return request(
                file,
                "loaded",
                () -> keepsWorld
                        ? CompletableFuture.completedFuture(file)
                        : parts.saves().load(file));
    }

    /** Completes the result as this game's owner, because the callbacks of a load may register things with the world. */
    private CompletableFuture<Path> request(Path file, String participle, Supplier<CompletableFuture<Path>> request) {
        requireNonNull(file, "The file is null.");
        if (owner.isClosed()) {
            return CompletableFuture.failedFuture(new SaveException(
                    file, "was not " + participle + ": this version of the game no longer runs.", null));
        }
        CompletableFuture<Path> result = new CompletableFuture<>();
        whenAccepted(() -> {
            var _ = request.get()
                    .whenComplete((done, failure) -> call(() -> {
                        if (failure == null) {
                            result.complete(done);
                        } else {
                            result.completeExceptionally(failure);
                        }
                    }));
        });
        return result;
    }

    @Override
    public boolean postEvent(Record event) {
        var _ = Binding.of(requireNonNull(event, "The event is null.").getClass());
        return isRerunning() || parts.injections().offer(owner, event);
    }

    @Override
    public void quit() {
        whenAccepted(parts.input()::quit);
    }

    @Override
    public boolean isHeadless() {
        return parts.options().headless();
    }

    @Override
    public boolean allowsSimd() {
        return parts.options().simd();
    }

    @Override
    public long seed() {
        return parts.options().seed();
    }

    @Override
    public OptionalInt entities() {
        return parts.options().entities();
    }

    @Override
    public List<String> arguments() {
        return parts.options().arguments();
    }
}
