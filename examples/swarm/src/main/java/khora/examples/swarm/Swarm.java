package khora.examples.swarm;

import java.util.List;
import java.util.function.Supplier;
import khora.api.ecs.Query;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.examples.swarm.Data.Arena;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Prop;
import khora.examples.swarm.Data.Score;
import khora.examples.swarm.Data.Velocity;
import khora.simd.Kernels;

/**
 * The game: enemies chase a hero who fires automatically. Dead enemies are replaced, so their number stays constant.
 */
public final class Swarm implements Game {
    private static final int DEFAULT_POPULATION = 50_000;
    private static final int MAX_POPULATION = 20_000_000;

    /** The arena grows with the crowd, which keeps it at about two enemies to a cell of the grid. */
    private static final double AREA_PER_ENEMY = 128;

    /** Keeps the edge, where enemies appear, off the screen. */
    private static final float MIN_RADIUS = 1100;

    /** So many enemies would miss frames with the scalar kernels, so the game waits for the vector ones while it loads. */
    private static final int NEEDS_VECTORS = 500_000;

    private static final int PROPS = 1500;

    @Override
    public void setUp(GameContext context) {
        MotionWarmUp.start();
        if (context.allowsSimd() && context.entities().orElse(0) >= NEEDS_VECTORS) {
            var _ = Kernels.fastest();
        }
        // The kernels are asked for at each use, so that no frame waits for the JIT to compile the vector ones.
        Supplier<Kernels> kernels = context.allowsSimd() ? Kernels::fastestIfReady : Kernels::scalar;
        EnemyGrid enemyGrid = new EnemyGrid(context.world());
        EnemySpawner spawner = new EnemySpawner(context.world());
        RecentDeaths deaths = new RecentDeaths();
        Lens lens = new Lens(context, showsOverview(context.arguments()));
        Spacing spacing = new Spacing(lens, context.allowsSimd());
        GameControls controls = new GameControls(context, world -> restart(world, spawner));
        context.screen().setTitle("Khora: the swarm");

        controls.schedule(context.schedule());
        lens.schedule(context.schedule());
        new HeroController(context).schedule(context.schedule());
        new RowOrder(context.world()).schedule(context.schedule());
        enemyGrid.scheduleResize(context.schedule());
        new Motion(kernels, enemyGrid).schedule(context.schedule());
        enemyGrid.scheduleLinking(context.schedule());
        new Combat(context.world(), enemyGrid, spawner, deaths, context.isHeadless()).schedule(context.schedule());
        new Gun(context.world(), enemyGrid, kernels, context.input()).schedule(context.schedule());

        new Sounds(context.audio(), deaths).schedule(context.schedule());
        context.world().addFlow(lens);
        context.world().addFlow(new SceneryFlow(context.world()));
        context.world().addFlow(new ActionFlow(context.world(), spacing, lens, kernels));
        context.world().addFlow(new HudFlow(context.world(), !lens.isOverview()));
        context.world().addFlow(new StatusFlow(context, controls, !lens.isOverview()));

        context.addAgent(spacing);
        context.addAgent(new Sparks(deaths));
    }

    private static boolean showsOverview(List<String> arguments) {
        for (String argument : arguments) {
            if (!argument.equals("overview")) {
                throw new BadArgument("The swarm has no argument \"" + argument + "\". Its only one is overview.");
            }
        }
        return !arguments.isEmpty();
    }

    @Override
    public void populate(GameContext context) {
        int population = context.entities().orElse(DEFAULT_POPULATION);
        if (population > MAX_POPULATION) {
            throw new BadArgument("--entities can be at most " + MAX_POPULATION + " for the swarm.");
        }
        float radius = Math.max(MIN_RADIUS, (float) Math.sqrt(population * AREA_PER_ENEMY / Math.PI));
        Arena arena = new Arena(HashRandom.key(context.seed(), 0), population, radius);
        World world = context.world();
        world.setSingleton(arena);
        world.setSingleton(new Hero(0, 0, Combat.HERO_HEALTH));
        world.setSingleton(new Score(0, 0, 0));
        scatterProps(world, arena);
        new EnemySpawner(world).populate(world, arena);
    }

    /** Leaves the best score in the terminal, since the window is about to close. There is none if populating failed. */
    @Override
    public void tearDown(GameContext context) {
        if (!context.isHeadless() && context.world().hasSingleton(Score.class)) {
            Score score = context.world().singleton(Score.class);
            IO.println("Best score: " + Math.max(score.best(), score.points()));
        }
    }

    /** Starts a new game, but keeps the best score and the number of deaths. */
    private static void restart(World world, EnemySpawner spawner) {
        try (Query moving = world.query().with(Velocity.class).build()) {
            moving.despawnAll();
        }
        Score score = world.singleton(Score.class);
        world.setSingleton(new Score(0, score.best(), score.deaths()));
        world.setSingleton(new Hero(0, 0, Combat.HERO_HEALTH));
        spawner.populate(world, world.singleton(Arena.class));
    }

    private static void scatterProps(World world, Arena arena) {
        Template prop = world.template(new Prop(0, 0, false));
        world.spawn(prop, PROPS, block -> {
            PropColumn props = block.write(PropColumn.TYPE);
            for (int row = block.start(); row < block.end(); row++) {
                long key = HashRandom.key(~arena.seed(), block.offset() + row - block.start());
                float x = (2 * HashRandom.uniform(key, 0) - 1) * MIN_RADIUS;
                float y = (2 * HashRandom.uniform(key, 1) - 1) * MIN_RADIUS;
                props.set(row, x, y, HashRandom.uniform(key, 2) < 0.2f);
            }
        });
    }
}
