package khora.scheduler.declaration;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import khora.api.ecs.Block;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Registration;
import khora.api.ecs.Scope;
import khora.api.ecs.Storage;
import khora.api.schedule.Phase;
import khora.api.schedule.Reduction;
import khora.api.schedule.SystemBuilder;
import khora.api.spi.SystemPort.Mode;
import khora.api.spi.Term;
import khora.api.spi.TermCollector;
import khora.scheduler.declaration.SystemDeclaration.Task;
import org.jspecify.annotations.Nullable;

/** Builds a {@link SystemDeclaration} and registers it. Contradictory options are refused with the system's name. */
public final class DeclarationBuilder extends TermCollector<SystemBuilder> implements SystemBuilder {
    private final String name;
    private final @Nullable AgentState agent;
    private final Function<SystemDeclaration, Registration> registry;
    private final AccessSet access = new AccessSet();
    private final List<String> after = new ArrayList<>();
    private final List<String> afterFence = new ArrayList<>();
    private final List<String> before = new ArrayList<>();
    private final List<BlockReduction> reductions = new ArrayList<>();
    private final List<Predicate<Scope>> conditions = new ArrayList<>();
    private final Set<String> modes = new HashSet<>();
    private Phase phase;
    private boolean parallel;
    private boolean onFrameThread;
    private int minChunkSize;
    private int every = 1;

    public DeclarationBuilder(
            String name, @Nullable AgentState agent, Function<SystemDeclaration, Registration> registry) {
        this.name = name;
        this.agent = agent;
        this.registry = registry;
        this.phase = agent == null ? Phase.SIMULATE : agent.profile().phases().getFirst();
        require(!name.isBlank(), "needs a name.");
    }

    @Override
    protected SystemBuilder self() {
        return this;
    }

    @Override
    public SystemBuilder in(Phase newPhase) {
        require(
                agent == null || agent.profile().phases().contains(newPhase),
                "is in the phase " + newPhase + ", which its agent does not allow. Add it with withPhases.");
        phase = newPhase;
        return this;
    }

    @Override
    public SystemBuilder after(String... names) {
        after.addAll(List.of(names));
        return this;
    }

    @Override
    public SystemBuilder afterCommandsOf(String... names) {
        afterFence.addAll(List.of(names));
        return after(names);
    }

    @Override
    public SystemBuilder before(String... names) {
        before.addAll(List.of(names));
        return this;
    }

    @Override
    public SystemBuilder uses(Object... resources) {
        List.of(resources).forEach(access::read);
        return this;
    }

    @Override
    public SystemBuilder mutates(Object... resources) {
        List.of(resources).forEach(access::write);
        return this;
    }

    @Override
    public SystemBuilder reduces(Reduction... declared) {
        for (Reduction reduction : declared) {
            require(reduction instanceof BlockReduction, "names a reduction that Schedule.reduction did not make.");
            reductions.add((BlockReduction) reduction);
            access.write(reduction);
        }
        return this;
    }

    @Override
    public SystemBuilder parallel() {
        parallel = true;
        return this;
    }

    @Override
    public SystemBuilder minChunkSize(int rows) {
        require(rows >= 1, "needs a minChunkSize of at least 1, not " + rows + ".");
        minChunkSize = rows;
        return this;
    }

    @Override
    public SystemBuilder onFrameThread() {
        onFrameThread = true;
        return this;
    }

    @Override
    public SystemBuilder every(int n) {
        require(n >= 1, "cannot run every " + n + " frames. Pass 1 or more.");
        every = n;
        return this;
    }

    @Override
    public SystemBuilder inModes(String... names) {
        modes.addAll(List.of(names));
        return this;
    }

    @Override
    public SystemBuilder when(Predicate<Scope> condition) {
        conditions.add(condition);
        return this;
    }

    @Override
    public Registration run(BlockTask task) {
        require(!(parallel && onFrameThread), "cannot be both parallel and on the frame thread. Drop one.");
        return declare(new Task.Blocks(parallel ? Mode.PARALLEL : Mode.SEQUENTIAL, task));
    }

    @Override
    public Registration runOnce(ScopeTask task) {
        requireNoRows("runOnce");
        return declare(new Task.Blocks(Mode.ONCE, task::run));
    }

    @Override
    public Registration runInParts(IntSupplier parts, NumberedTask task) {
        require(!onFrameThread, "cannot both run in parts and stay on the frame thread. Drop one.");
        require(minChunkSize == 0, "runs in parts, so minChunkSize means nothing. Make fewer parts instead.");
        parallel = false;
        requireNoRows("runInParts");
        for (Term term : terms()) {
            require(
                    !term.kind().writes(),
                    "runs in parts, which own no rows, so it cannot write components. Use commands, or run with parallel().");
        }
        return declare(new Task.Parts(requireNonNull(parts, "parts"), requireNonNull(task, "task")));
    }

    @Override
    public Registration runExclusive(WorldTask task) {
        requireNoRows("runExclusive");
        require(!isOptional(), "belongs to an optional agent, so it cannot have the whole world. Use runOnce.");
        access.markExclusive();
        return declare(new Task.Exclusive(task));
    }

    @Override
    public Registration runAmortised(ToDoubleFunction<Block> significance, BlockTask task) {
        requireAmortisable();
        return declare(new Task.AmortisedRows(significance, task));
    }

    @Override
    public Registration runAmortised(IntSupplier blocks, IntToDoubleFunction significance, NumberedTask task) {
        requireAmortisable();
        requireNoRows("runAmortised with numbered blocks");
        return declare(new Task.AmortisedNumbers(blocks, significance, task));
    }

    /** Refuses whatever would let the choice of blocks reach the world's state, or lose the blocks that are left. */
    private void requireAmortisable() {
        require(!parallel, "is amortised, so its blocks run one after another. Drop parallel().");
        require(
                reductions.isEmpty(),
                "is amortised, so timing would decide the result of its reduction. Reduce in another system.");
        for (Term term : terms()) {
            require(
                    term.kind() != Term.Kind.CHANGED && term.kind() != Term.Kind.ADDED,
                    "is amortised, so it would miss the changes in the blocks that it leaves out. Drop the filter.");
            for (Class<?> component : term.components()) {
                require(
                        !term.kind().writes() || isTransient(component),
                        "is amortised and writes " + component.getSimpleName() + ", so timing would change the"
                                + " simulation. Make the component transient, or use run.");
            }
        }
    }

    private void requireNoRows(String method) {
        boolean filters = terms().stream().anyMatch(term -> switch (term.kind()) {
            case READS, WRITES, MAY_READ, MAY_WRITE -> false;
            default -> true;
        });
        require(
                !parallel && !filters,
                "has no rows under " + method + ", so parallel() and terms that pick rows mean nothing. Use run, or"
                        + " put those terms on a query.");
    }

    private Registration declare(Task task) {
        for (Term term : terms()) {
            for (Class<?> component : term.components()) {
                if (term.kind().writes()) {
                    require(
                            !isOptional() || isTransient(component),
                            "writes " + component.getSimpleName() + " for an optional agent, which timing may skip."
                                    + " Make the component transient, or the agent important.");
                    access.write(component);
                    if (!isTransient(component)) {
                        access.markSimulationWrite();
                    }
                } else if (term.kind().reads()) {
                    access.read(component);
                }
            }
        }
        return registry.apply(new SystemDeclaration(
                name,
                agent,
                phase,
                terms(),
                access,
                List.copyOf(after),
                List.copyOf(afterFence),
                List.copyOf(before),
                List.copyOf(reductions),
                minChunkSize,
                onFrameThread,
                every,
                Set.copyOf(modes),
                List.copyOf(conditions),
                task));
    }

    private boolean isOptional() {
        return agent != null && agent.profile().mayBeOptional();
    }

    private static boolean isTransient(Class<?> component) {
        ComponentData data = component.getAnnotation(ComponentData.class);
        return data != null && data.storage() == Storage.TRANSIENT;
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException("The system \"" + name + "\" " + problem);
        }
    }
}
