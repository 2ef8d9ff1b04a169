package khora.bench.peers;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The swarm on artemis-odb. That library has no threads, so this uses the same {@link TwoThreadLoop} and the same fused
 * pass as {@link ArraySwarm}.
 */
public final class ArtemisSwarm {
    public static final class Place extends ObjectComponents.Part {
        float x;
        float y;

        public Place() {}
    }

    public static final class Heading extends ObjectComponents.Part {
        float x;
        float y;

        public Heading() {}
    }

    public static final class Chase extends ObjectComponents.Part {
        float speed;
        int serial;

        public Chase() {}
    }

    public static final class Shot extends ObjectComponents.Part {
        int firedInStep;

        public Shot() {}
    }

    private final TwoThreadLoop threads = new TwoThreadLoop();
    private final World world = new World();
    private final ComponentMapper<Place> places = world.getMapper(Place.class);
    private final ComponentMapper<Heading> headings = world.getMapper(Heading.class);
    private final ComponentMapper<Chase> chases = world.getMapper(Chase.class);
    private final ComponentMapper<Shot> shots = world.getMapper(Shot.class);
    private final Archetype enemy = new ArchetypeBuilder()
            .add(Place.class)
            .add(Heading.class)
            .add(Chase.class)
            .build(world);
    private final Archetype bullet = new ArchetypeBuilder()
            .add(Place.class)
            .add(Heading.class)
            .add(Shot.class)
            .build(world);
    private final EntitySubscription enemies =
            world.getAspectSubscriptionManager().get(Aspect.all(List.of(Chase.class)));
    private final EntitySubscription bullets =
            world.getAspectSubscriptionManager().get(Aspect.all(List.of(Shot.class)));
    private final ThreadLocal<float[][]> scratch = ThreadLocal.withInitial(() -> new float[2][TwoThreadLoop.CHUNK]);
    private final SwarmRules rules;

    ArtemisSwarm(int count) {
        rules = new SwarmRules(count);
        IntStream.range(0, count).forEach(i -> spawn(rules.first(i)));
    }

    Trial trial() {
        return new Trial(this::step, () -> {
            world.process();
            IntBag all = enemies.getEntities();
            return IntStream.range(0, all.size())
                    .map(all::get)
                    .mapToLong(id -> SwarmRules.checksum(
                            places.get(id).x,
                            places.get(id).y,
                            headings.get(id).x,
                            headings.get(id).y,
                            chases.get(id).serial))
                    .sum();
        });
    }

    private void spawn(SwarmRules.Enemy start) {
        int id = world.create(enemy);
        places.get(id).x = start.x();
        places.get(id).y = start.y();
        chases.get(id).speed = start.speed();
        chases.get(id).serial = start.serial();
    }

    private void step() {
        int step = rules.begin();
        for (int shot = 0; shot < SwarmRules.SHOTS; shot++) {
            int id = world.create(bullet);
            headings.get(id).x = rules.shotX(shot);
            headings.get(id).y = rules.shotY(shot);
            shots.get(id).firedInStep = step;
        }
        world.process();
        IntBag all = enemies.getEntities();
        threads.parallelFor(all.size(), (start, end) -> chase(all.getData(), start, end));
        threads.link(rules.grid);
        shoot(bullets.getEntities());
        for (int death = 0; death < rules.deaths(); death++) {
            int dead = all.get(rules.dead(death));
            spawn(rules.replacement(chases.get(dead).serial));
            world.delete(dead);
        }
    }

    private void chase(int[] ids, int start, int end) {
        float[][] points = scratch.get();
        for (int i = start; i < end; i++) {
            Place p = places.get(ids[i]);
            Heading v = headings.get(ids[i]);
            float dx = 0 - p.x;
            float dy = 0 - p.y;
            float squared = dx * dx + dy * dy;
            float scale = squared > 0 ? chases.get(ids[i]).speed / (float) Math.sqrt(squared) : 0;
            v.x += (dx * scale - v.x) * SwarmRules.BLEND;
            v.y += (dy * scale - v.y) * SwarmRules.BLEND;
            p.x += v.x * Contender.DT;
            p.y += v.y * Contender.DT;
            points[0][i - start] = p.x;
            points[1][i - start] = p.y;
        }
        rules.grid.put(start, points[0], points[1], 0, end - start);
    }

    private void shoot(IntBag all) {
        for (int i = 0; i < all.size(); i++) {
            int id = all.get(i);
            Place p = places.get(id);
            p.x += headings.get(id).x * Contender.DT;
            p.y += headings.get(id).y * Contender.DT;
            rules.hitEnemiesAt(p.x, p.y);
            if (rules.hasExpired(shots.get(id).firedInStep)) {
                world.delete(id);
            }
        }
    }
}
