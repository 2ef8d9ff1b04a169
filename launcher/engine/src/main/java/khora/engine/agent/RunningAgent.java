package khora.engine.agent;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.EntityHook;
import khora.api.audio.Audio;
import khora.api.audio.AudioLane;
import khora.api.control.Control;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentData;
import khora.api.ecs.ComponentType;
import khora.api.ecs.EventReader;
import khora.api.ecs.Flow;
import khora.api.ecs.PrivateState;
import khora.api.ecs.QueryBuilder;
import khora.api.ecs.Scope;
import khora.api.ecs.Storage;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.game.Input;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.api.settings.Settings;
import khora.api.spi.ContextLoader;
import khora.api.spi.Extension;
import khora.api.spi.HostedWorld;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;
import khora.api.spi.WorldObserver;
import khora.dcc.link.AgentLink;
import khora.dcc.link.FrameSample;
import khora.dcc.link.GrantedBudget;
import khora.dcc.link.OwnedHints;
import khora.scheduler.AgentSeat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An agent that takes part in the frame. All that it registers belongs to its {@link Owner}, which is closed when the agent leaves. Frame thread, except that GPU time may be reported from any
 * thread.
 */
public final class RunningAgent {
    private static final Logger LOG = LoggerFactory.getLogger(RunningAgent.class);

    private final EngineServices services;
    private final AgentSupport support;
    private final Owner owner;
    private final Map<Class<?>, Record> initialSingletons = new LinkedHashMap<>();
    private final GrantedBudget firstBudget;
    private final WorldObserver observer;
    private final OwnedHints hints;
    private final Settings settings;

    /** The GPU time that the agent has reported since the last sample, or NaN. */
    private volatile double gpuMs = Double.NaN;

    private GrantedBudget budget;
    private boolean acceptsAbsentSingletons;

    final Extension<Agent> offer;

    /** The agent's place in the scheduler, which owns its systems. */
    final AgentSeat seat;

    /** The agent's connection to the DCC, through which its budgets arrive. */
    final AgentLink link;

    boolean hasSeenAFrame;

    /** Rises by one with each failure, and falls slowly with each frame. */
    double failureScore;

    /** How many more frames must pass without a failure until it counts as well again. */
    int framesToRecover;

    boolean hookFailedThisFrame;

    /**
     * Whether the change in which the agent joined was committed. If it is undone instead, the agent's private state is
     * not handed over, because the earlier version that comes back may be unable to read it.
     */
    boolean accepted;

    /** Has the agent join with its first budget. If that fails, everything that it registered is removed again. */
    RunningAgent(
            Extension<Agent> offer,
            AgentLink link,
            GrantedBudget first,
            EngineServices services,
            AgentSupport support) {
        this.support = support;
        this.offer = offer;
        this.link = link;
        this.services = services;
        HostedWorld world = (HostedWorld) services.world();
        owner = world.owners().open();
        try {
            seat = owner.call(() -> services.scheduler().seat(link.profile(), isOfGame() ? "" : offer.source()));
        } catch (IllegalArgumentException e) {
            throw new AgentJoinException(offer, link.profile().name(), e);
        }
        firstBudget = budget = first;
        settings = services.agentSettings().viewFor(offer.source());
        observer = owner.call(() -> world.newObserver(
                "the agent " + name(), error -> support.onHookFailure().accept(this, error)));
        hints = OwnedHints.ofAgent(support.hints(), owner);
        Owner previous = owner.enter();
        try {
            var _ = services.world().onRestore(this::initSingletonsAgain);
            ContextLoader.run(offer.service(), () -> {
                offer.service().codecs(services.world()::setCodec);
                offer.service().join(new Context());
            });
            observer.catchUp();
            apply(first);
            services.scheduler().prepare();
        } catch (Throwable e) {
            leave();
            throw new AgentJoinException(offer, name(), Throwables.printable(e));
        } finally {
            previous.enter();
        }
    }

    /**
     * The agent of a required plugin joins before the starting save is loaded. That save lacks the singletons that are
     * transient or newer than it, which an agent that joins after the load would create.
     */
    private void initSingletonsAgain() {
        if (!hasSeenAFrame) {
            initialSingletons.values().stream()
                    .filter(value -> !services.world().hasSingleton(value.getClass()))
                    .filter(value -> !acceptsAbsentSingletons || isTransient(value))
                    .forEach(services.world()::setSingleton);
        }
    }

    private static boolean isTransient(Record value) {
        ComponentData declaration = value.getClass().getAnnotation(ComponentData.class);
        return declaration != null && declaration.storage() == Storage.TRANSIENT;
    }

    /** Says that the next save was made while this agent ran, so a singleton that it lacks had been removed. */
    public void acceptAbsentSingletons() {
        acceptsAbsentSingletons = true;
    }

    /** Returns the singletons that it has created as it joined, or would have. */
    public Collection<Record> initialSingletons() {
        return initialSingletons.values();
    }

    /** Says whether its systems can only present, so that they are not run again with a step. */
    public boolean presentsOnly(Owner candidate) {
        return owner == candidate && link.profile().mayBeOptional();
    }

    public String name() {
        return link.profile().name();
    }

    public String source() {
        return offer.source();
    }

    boolean isOfGame() {
        return source().equals(AgentRegistry.GAME);
    }

    public GrantedBudget firstBudget() {
        return firstBudget;
    }

    /** Returns the budget in force. */
    public GrantedBudget budget() {
        return budget;
    }

    public AgentLink link() {
        return link;
    }

    public AgentSeat seat() {
        return seat;
    }

    /** Sends the agent a budget as the DCC would. It takes effect at the next {@link AgentRegistry#applyBudgets}. */
    public void offerBudget(GrantedBudget next) {
        link.grant(next);
    }

    /** Has the agent switch at once, without a notice. */
    public void apply(GrantedBudget next) {
        ClassLoader previous = ContextLoader.swapFor(offer.service());
        Owner previousOwner = owner.enter();
        try {
            offer.service().apply(next);
        } finally {
            previousOwner.enter();
            ContextLoader.restore(previous);
        }
        seat.setImportance(next.importance());
        seat.setBudgetMillis(next.millis());
        budget = next;
    }

    void addMeasurements(FrameSample sample) {
        if (seat.ran()) {
            FrameSample.AgentTime time = sample.add(link, budget, seat.nanos() / 1e6, seat.stepNanos() / 1e6);
            time.amortisedMs = seat.amortisedNanos() / 1e6;
            time.shareDone = seat.shareDone();
        }
        if (gpuMs >= 0) {
            sample.gpuMs = Double.isNaN(sample.gpuMs) ? gpuMs : sample.gpuMs + gpuMs;
            gpuMs = Double.NaN;
        }
    }

    void leave() {
        if (!accepted) {
            observer.abandonStates();
        }
        owner.close();
        Owner previous = owner.enter();
        try {
            support.timer()
                    .run(
                            source(),
                            "leave() of the agent " + name(),
                            () -> ContextLoader.run(offer.service(), offer.service()::leave),
                            isOfGame() ? support.onGameFailure() : () -> {});
        } catch (Throwable e) {
            LOG.warn("The agent {} of {} failed as it left", name(), source(), Throwables.printable(e));
        } finally {
            previous.enter();
            // This removes whatever the agent registered as it left.
            owner.close();
        }
    }

    private final class Context implements AgentContext {
        @Override
        public Schedule schedule() {
            return seat;
        }

        @Override
        public void addFlow(Flow<?> flow) {
            owner.run(() -> ((HostedWorld) services.world())
                    .addFlow(flow, error -> support.onFlowFailure().accept(RunningAgent.this, error)));
        }

        @Override
        public QueryBuilder query() {
            return owner.call(services.world()::query);
        }

        @Override
        public Template template(Record... components) {
            return services.world().template(components);
        }

        @Override
        public <T extends Record, C extends Column<T>> EventReader<T, C> reader(String name, ComponentType<T, C> type) {
            return owner.call(() -> services.world().reader(name, type));
        }

        @Override
        public void onAdd(Class<? extends Record> component, EntityHook hook) {
            observer.onAdd(component, hook);
        }

        @Override
        public void onRemove(Class<? extends Record> component, EntityHook hook) {
            observer.onRemove(component, hook);
        }

        @Override
        public void onDespawn(EntityHook hook) {
            observer.onDespawn(hook);
        }

        @Override
        public void onRestore(Consumer<Scope> hook) {
            observer.onRestore(hook);
        }

        @Override
        public void addState(String name, PrivateState state) {
            observer.addState(name, state);
        }

        @Override
        public void initSingleton(Record value) {
            if (!services.world().hasSingleton(value.getClass())) {
                services.world().setSingleton(value);
            }
            if (!hasSeenAFrame) {
                initialSingletons.putIfAbsent(value.getClass(), value);
            }
        }

        @Override
        public <V> List<V> views(Class<V> type) {
            return services.world().views(type);
        }

        @Override
        public World newWorld() {
            World own = support.worlds().get();
            owner.onClose(own::close);
            return own;
        }

        @Override
        public Surface surface() {
            return services.surface();
        }

        @Override
        public Settings settings() {
            return settings;
        }

        @Override
        public <T> T service(Class<T> type) {
            if (type == Input.class) {
                return type.cast(services.input());
            }
            if (type == AudioLane.class) {
                return type.cast(services.audio());
            }
            if (type == Audio.class) {
                return type.cast(services.audio());
            }
            if (type == Control.class) {
                return type.cast(hints);
            }
            throw new IllegalArgumentException("The engine offers an agent Input, Control, Audio and AudioLane, and no "
                    + type.getName() + ". Reach another plugin's service with @Reference.");
        }

        @Override
        public void reportWorkload(int size) {
            link.reportSize(size);
        }

        @Override
        public void reportGpuMillis(double millis) {
            if (!(millis >= 0 && Double.isFinite(millis))) {
                throw new IllegalArgumentException("A GPU time must be finite and not negative, not " + millis + ".");
            }
            gpuMs = millis;
        }

        @Override
        public void reportVisibleSprites(int count) {
            services.visibleSprites().set(count);
        }

        @Override
        public boolean allowsSimd() {
            return services.allowsSimd();
        }
    }
}
