package khora.examples.swarm;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.ecs.Block;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.render.SpriteBatch;
import khora.api.schedule.Frame;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Position;
import khora.simd.Separation;

/**
 * An agent that spreads overlapping enemies apart on the screen. It moves only the positions at which they are drawn,
 * never their positions in the world. Its strategies differ in the number of relaxation passes.
 *
 * <p>One system gathers the enemies on the screen. An amortised one relaxes as many tiles as there is time for, those
 * nearest the hero first. The enemies in the other tiles keep their offsets.
 */
final class Spacing implements Agent {
    private static final String VARIABLE = "variable";

    /** Enemies this far outside the screen take part too, so that none jumps when it comes into view. */
    private static final float MARGIN = 4 * VisibleCrowd.CELL;

    /** While spacing is off, one row in so many is looked at, in one frame of so many, to keep the quotes right. */
    private static final int SAMPLED_ROWS = 61;

    private static final int SAMPLED_FRAMES = 15;

    /** What the work costs: for each entity, for each enemy on the screen, and for each such enemy in each pass. */
    private static final double MILLIS_PER_ENTITY = 1.6e-6;

    private static final double MILLIS_PER_VISIBLE = 2.3e-5;
    private static final double MILLIS_PER_PASS = 3.2e-5;

    /** The game's own loops, and then the other kernels, need the JIT more than this vector kernel does. */
    private static final Duration VECTOR_DELAY = Duration.ofSeconds(12);

    private static final double MILLIS_WHEN_OFF = 0.005;

    private static final EnemyType[] ENEMY_TYPES = EnemyType.values();

    private enum Effort {
        OFF(0, 0),
        LOOSE(1, 0.5),
        EVEN(3, 0.85),
        FINE(6, 1);

        final int passes;
        final double quality;

        Effort(int passes, double quality) {
            this.passes = passes;
            this.quality = quality;
        }
    }

    private static final QualityCurve QUALITY = new QualityCurve(
            new double[] {Effort.LOOSE.passes, Effort.EVEN.passes, Effort.FINE.passes},
            new double[] {Effort.LOOSE.quality, Effort.EVEN.quality, Effort.FINE.quality});

    private final Lens lens;
    private final List<Query> queries = new ArrayList<>();
    private final VisibleCrowd crowd = new VisibleCrowd();
    private final TileRelaxer relaxer = new TileRelaxer(crowd);
    private final Consumer<Block> add = this::add;
    private final Consumer<Block> sample = this::sample;

    /** Where each type's enemies start in the crowd. */
    private final int[] starts = new int[ENEMY_TYPES.length + 1];

    private volatile Separation separation = Separation.scalar();

    private double passes;
    private int sampled;
    private boolean fresh;

    @SuppressWarnings("ThreadPriorityCheck") // The kernels warm up with pauses on a thread of this priority.
    Spacing(Lens lens, boolean simd) {
        this.lens = lens;
        Thread.ofPlatform()
                .name("swarm-warm-up")
                .daemon()
                .priority(Thread.MIN_PRIORITY)
                .start(() -> {
                    SpacingWarmUp.run(separation);
                    if (simd) {
                        LockSupport.parkNanos(VECTOR_DELAY.toNanos());
                        // The scalar kernel gives the same bits, so it can run until the JIT has compiled the vector
                        // one.
                        separation = Separation.fastest();
                    }
                });
    }

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("spacing").withPriority(0.5).withPresentationOnly();
    }

    @Override
    public void join(AgentContext context) {
        queries.clear();
        for (EnemyType type : ENEMY_TYPES) {
            queries.add(context.query()
                    .reads(Position.class)
                    .arrays(Position.class)
                    .with(type.tag().getClass())
                    .build());
        }
        context.schedule()
                .system("spacing-gather")
                .mayRead(Position.class, Hero.class)
                .uses(lens)
                .mutates(crowd)
                .runOnce((frame, scope) -> gather(frame, scope, context));
        context.schedule()
                .system("spacing")
                .mutates(crowd)
                .runAmortised(
                        crowd::tiles,
                        tile -> -crowd.squaredDistance(tile),
                        (_, _, tile) -> relaxer.relax(tile, passes, separation));
    }

    private void gather(Frame frame, Scope scope, AgentContext context) {
        // Room is made even while spacing is off, so that turning it on allocates nothing.
        crowd.makeRoom(scope.entityCount(), lens.halfWidth() + MARGIN, lens.halfHeight() + MARGIN);
        crowd.begin(lens.centreX(scope), lens.centreY(scope));
        fresh = passes > 0;
        if (fresh) {
            for (int type = 0; type < ENEMY_TYPES.length; type++) {
                queries.get(type).forEach(scope, add);
                starts[type + 1] = crowd.size();
            }
            crowd.cutIntoTiles(frame.number());
            context.reportWorkload(crowd.size());
        } else if (frame.number() % SAMPLED_FRAMES == 0) {
            sampled = 0;
            for (int type = 0; type < ENEMY_TYPES.length; type++) {
                queries.get(type).forEach(scope, sample);
            }
            context.reportWorkload(sampled * SAMPLED_ROWS);
        }
    }

    private void add(Block block) {
        PositionColumn p = block.read(PositionColumn.TYPE);
        int first = crowd.size();
        crowd.add(p.xArray(), p.yArray(), block.start(), block.end());
        int[] entities = crowd.entities;
        for (int enemy = first, end = crowd.size(); enemy < end; enemy++) {
            // The lower half of an id is the entity's index.
            entities[enemy] = (int) block.entity(entities[enemy]);
        }
    }

    private void sample(Block block) {
        PositionColumn p = block.read(PositionColumn.TYPE);
        int first = block.start() + Math.floorMod(-block.offset(), SAMPLED_ROWS);
        for (int row = first; row < block.end(); row += SAMPLED_ROWS) {
            sampled += crowd.isVisible(p.x(row), p.y(row)) ? 1 : 0;
        }
    }

    /** Returns whether new positions have been computed since the last call. */
    boolean takeFresh() {
        boolean was = fresh;
        fresh = false;
        return was;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal only indexes an array in memory, and is never stored.
    void addTo(SpriteBatch batch, EnemyType type) {
        batch.addAll(crowd.xs, crowd.ys, starts[type.ordinal()], starts[type.ordinal() + 1]);
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        double gathering = MILLIS_PER_ENTITY * workload.entityCount() + MILLIS_PER_VISIBLE * workload.size();
        double pass = MILLIS_PER_PASS * workload.size();
        DoubleUnaryOperator millis = level -> MILLIS_WHEN_OFF + (level == 0 ? 0 : gathering + level * pass);
        List<Strategy> quotes = new ArrayList<>();
        for (Effort each : Effort.values()) {
            quotes.add(
                    Strategy.of(each.name().toLowerCase(Locale.ROOT), millis.applyAsDouble(each.passes), each.quality));
        }
        quotes.add(Strategy.range(VARIABLE, Effort.LOOSE.passes, Effort.FINE.passes, millis, QUALITY)
                .withDeadBand(0.25));
        return quotes;
    }

    @Override
    public void apply(Budget budget) {
        boolean wasOff = passes == 0;
        passes = budget.strategy().equals(VARIABLE)
                ? Math.clamp(budget.level(), Effort.LOOSE.passes, Effort.FINE.passes)
                : Effort.valueOf(budget.strategy().toUpperCase(Locale.ROOT)).passes;
        if (wasOff && passes > 0) {
            crowd.forgetOffsets();
        }
    }
}
