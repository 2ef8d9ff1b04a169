package khora.examples.swarm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.ecs.Block;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Flow;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.render.SpriteBatch;
import org.jspecify.annotations.Nullable;

/**
 * An agent that draws sparks where enemies die. The sparks are entities in a private world, so they cannot affect the
 * game's state.
 */
final class Sparks implements Agent, Flow<DrawList> {
    private static final String VARIABLE = "variable";
    private static final float LIFE_SECONDS = 0.6f;
    private static final float SPEED = 130;
    private static final float DRAG_PER_SECOND = 3;
    private static final int TINT = 0xFF_C060;

    /** The number of spark entities. They are spawned once and then recycled. */
    private static final int POOL = 16_384;

    private enum Amount {
        NONE(0, 0),
        FEW(2, 0.5),
        MANY(8, 0.8),
        STORM(24, 1);

        final int perDeath;
        final double quality;

        Amount(int perDeath, double quality) {
            this.perDeath = perDeath;
            this.quality = quality;
        }
    }

    private static final QualityCurve QUALITY = new QualityCurve(
            new double[] {Amount.FEW.perDeath, Amount.MANY.perDeath, Amount.STORM.perDeath},
            new double[] {Amount.FEW.quality, Amount.MANY.quality, Amount.STORM.quality});

    @ComponentData(name = "swarm.Spark")
    record Spark(float x, float y, float dx, float dy, float life) {}

    private final RecentDeaths deaths;
    private final SpriteBatch batch = new SpriteBatch(Sprites.SPARK).asCrowd();
    private final Consumer<Block> fly = this::fly;

    /** The mean number of sparks for a death. It need not be whole. */
    private double perDeath;

    /** The number of the next spark to emit. Each death owns about {@link #perDeath} consecutive numbers. */
    private long nextSpark;

    private float seconds;

    Sparks(RecentDeaths deaths) {
        this.deaths = deaths;
        for (int i = 0; i < POOL; i++) {
            batch.add(0, 0, 0, 1, 1, 0);
        }
        batch.clear();
    }

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("sparks").withPriority(0.3).withImportance(Importance.OPTIONAL);
    }

    @Override
    public void join(AgentContext context) {
        World own = context.newWorld();
        own.spawn(own.template(new Spark(0, 0, 0, 0, 0)), POOL, _ -> {});
        Query sparks = own.query().writes(Spark.class).build();
        context.addFlow(this);
        context.schedule().system("sparks").uses(deaths).mutates(own).runOnce((frame, _) -> {
            seconds = context.schedule().mode().equals(GameControls.PAUSED) ? 0 : frame.dt();
            nextSpark = Math.max(nextSpark, firstSparkOf(deaths.count() - RecentDeaths.KEPT));
            batch.clear();
            sparks.forEach(fly);
            nextSpark = firstSparkOf(deaths.count());
        });
    }

    private long firstSparkOf(long death) {
        return (long) Math.ceil((double) death * perDeath);
    }

    private void fly(Block block) {
        long endSpark = firstSparkOf(deaths.count());
        SparkColumn s = block.write(SparkColumn.TYPE);
        float kept = Math.max(0, 1 - DRAG_PER_SECOND * seconds);
        for (int i = block.start(); i < block.end(); i++) {
            if (s.life(i) > 0) {
                s.set(
                        i,
                        s.x(i) + s.dx(i) * seconds,
                        s.y(i) + s.dy(i) * seconds,
                        s.dx(i) * kept,
                        s.dy(i) * kept,
                        s.life(i) - seconds);
                int alpha = (int) (255 * Math.max(0, s.life(i)) / LIFE_SECONDS);
                batch.add(s.x(i), s.y(i), 0, 1, 1, alpha << 24 | TINT);
            } else if (nextSpark < endSpark) {
                long death = (long) ((double) nextSpark / perDeath);
                long key = HashRandom.key(0, nextSpark++);
                float turn = HashRandom.uniform(key, 0);
                float speed = SPEED * HashRandom.uniform(key, 1);
                s.set(
                        i,
                        deaths.x(death),
                        deaths.y(death),
                        HashRandom.cos(turn) * speed,
                        HashRandom.sin(turn) * speed,
                        LIFE_SECONDS);
            }
        }
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        double deathsPerFrame = Gun.shots(workload.entityCount());
        DoubleUnaryOperator millis = level -> 0.02 + 3e-4 * deathsPerFrame * level;
        List<Strategy> quotes = new ArrayList<>();
        for (Amount each : Amount.values()) {
            quotes.add(Strategy.of(
                    each.name().toLowerCase(Locale.ROOT), millis.applyAsDouble(each.perDeath), each.quality));
        }
        quotes.add(Strategy.range(VARIABLE, Amount.FEW.perDeath, Amount.STORM.perDeath, millis, QUALITY)
                .withDeadBand(1));
        return quotes;
    }

    @Override
    public void apply(Budget budget) {
        double wanted = budget.strategy().equals(VARIABLE)
                ? budget.level()
                : Amount.valueOf(budget.strategy().toUpperCase(Locale.ROOT)).perDeath;
        if (wanted != perDeath) {
            perDeath = wanted;
            nextSpark = firstSparkOf(deaths.count());
        }
    }

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        DrawList list = previous != null ? previous.clear() : new DrawList();
        list.layer(1).sprites(Anchor.WORLD, batch);
        return list;
    }
}
