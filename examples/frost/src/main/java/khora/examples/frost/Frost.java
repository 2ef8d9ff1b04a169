package khora.examples.frost;

import java.util.List;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.WarmUp;
import khora.api.agent.Workload;
import khora.api.ecs.Block;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import khora.examples.swarm.Data.Velocity;
import khora.examples.swarm.HeroColumn;
import khora.examples.swarm.PositionColumn;
import khora.examples.swarm.VelocityColumn;
import org.osgi.service.component.annotations.Component;

/**
 * Sends a ring of frost out from the hero, which stops the enemies that it passes. Its strategies differ only in how
 * finely the ring is drawn, so the DCC's choice among them never changes the game.
 */
@Component
public final class Frost implements Agent, WarmUp {
    private static final float REACH = 420;

    private static final float SPEED = 160;
    private static final float THICKNESS = 60;

    /** A singleton, which survives a new version of this bundle and goes into saves. */
    @ComponentData(name = "frost.Nova")
    record Nova(float radius) {}

    private final RingFlow ring = new RingFlow();

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("frost").withPhases(Phase.SIMULATE).withPriority(0.5);
    }

    @Override
    public void join(AgentContext context) {
        context.initSingleton(new Nova(0));
        context.addFlow(ring);
        addSystems(context.schedule());
    }

    /** Lines enemies up across the ring's path, so that the JIT has seen some frozen and some not. */
    @Override
    public void warmUp(World world, Schedule schedule) {
        world.setSingleton(new Hero(0, 0, 1));
        world.setSingleton(new Nova(0));
        for (int x = 0; x < 1000; x++) {
            world.spawn(new Position(x, 0), new Velocity(0, 0), new Pursuit(0));
        }
        addSystems(schedule);
    }

    private static void addSystems(Schedule schedule) {
        schedule.system("spread frost")
                .inModes(Schedule.DEFAULT_MODE)
                .mayWrite(Nova.class)
                .runOnce(Frost::spread);
        schedule.system("freeze")
                .inModes(Schedule.DEFAULT_MODE)
                .writes(Velocity.class)
                .reads(Position.class)
                .with(Pursuit.class)
                .mayRead(Hero.class, Nova.class)
                .arrays(Position.class, Velocity.class)
                .parallel()
                .run(Frost::freeze);
    }

    private static void spread(Frame frame, Scope scope) {
        NovaColumn nova = scope.writeSingleton(NovaColumn.TYPE);
        nova.radius(0, (nova.radius(0) + SPEED * frame.dt()) % REACH);
    }

    private static void freeze(Frame frame, Block block) {
        HeroColumn hero = block.readSingleton(HeroColumn.TYPE);
        float outer = block.readSingleton(NovaColumn.TYPE).radius(0);
        float inner = Math.max(0, outer - THICKNESS);
        PositionColumn p = block.read(PositionColumn.TYPE);
        VelocityColumn v = block.write(VelocityColumn.TYPE);
        float[] xs = p.xArray();
        float[] ys = p.yArray();
        float x = hero.x(0);
        float y = hero.y(0);
        for (int row = block.start(), end = block.end(); row < end; row++) {
            float dx = xs[row] - x;
            float dy = ys[row] - y;
            float squared = dx * dx + dy * dy;
            if (squared < outer * outer && squared > inner * inner) {
                v.set(row, 0, 0);
            }
        }
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        double freezing = workload.entityCount() * 1e-6;
        return List.of(Strategy.of("thin", freezing + 0.01, 0.4), Strategy.of("sparkling", freezing + 0.05, 1));
    }

    @Override
    public void apply(Budget budget) {
        ring.bands = budget.strategy().equals("thin") ? 1 : 4;
    }
}
