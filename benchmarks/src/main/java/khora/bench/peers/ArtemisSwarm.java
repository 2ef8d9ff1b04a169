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

/** The swarm on artemis-odb. It has no threads of its own, so it borrows those of the arrays, and also makes one pass. */
public final class ArtemisSwarm {
    public static final class Place extends Plain.Part {
        float x;
        float y;

        public Place() {}
    }

    public static final class Heading extends Plain.Part {
        float x;
        float y;

        public Heading() {}
    }

    public static final class Chase extends Plain.Part {
        float speed;
        int serial;

        public Chase() {}
    }

    public static final class Shot extends Plain.Part {
        int firedInStep;

        public Shot() {}
    }

    private final TwoThreads threads = new TwoThreads();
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
    private final ThreadLocal<float[][]> scratch = ThreadLocal.withInitial(() -> new float[2][TwoThreads.PIECE]);
    private final Battle battle;

    ArtemisSwarm(int count) {
        battle = new Battle(count);
        IntStream.range(0, count).forEach(i -> spawn(battle.first(i)));
    }

    Trial trial() {
        return new Trial(this::step, () -> {
            world.process();
            IntBag all = enemies.getEntities();
            return IntStream.range(0, all.size())
                    .map(all::get)
                    .mapToLong(id -> Battle.checksum(
                            places.get(id).x,
                            places.get(id).y,
                            headings.get(id).x,
                            headings.get(id).y,
                            chases.get(id).serial))
                    .sum();
        });
    }

    private void spawn(Battle.Enemy start) {
        int id = world.create(enemy);
        places.get(id).x = start.x();
        places.get(id).y = start.y();
        chases.get(id).speed = start.speed();
        chases.get(id).serial = start.serial();
    }

    private void step() {
        int step = battle.begin();
        for (int shot = 0; shot < Battle.SHOTS; shot++) {
            int id = world.create(bullet);
            headings.get(id).x = battle.shotX(shot);
            headings.get(id).y = battle.shotY(shot);
            shots.get(id).firedInStep = step;
        }
        world.process();
        IntBag all = enemies.getEntities();
        threads.share(all.size(), (start, end) -> chase(all.getData(), start, end));
        battle.grid.sort();
        shoot(bullets.getEntities());
        for (int death = 0; death < battle.deaths(); death++) {
            int dead = all.get(battle.dead(death));
            spawn(battle.successor(chases.get(dead).serial));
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
            v.x += (dx * scale - v.x) * Battle.BLEND;
            v.y += (dy * scale - v.y) * Battle.BLEND;
            p.x += v.x * Contender.DT;
            p.y += v.y * Contender.DT;
            points[0][i - start] = p.x;
            points[1][i - start] = p.y;
        }
        battle.grid.put(start, points[0], points[1], 0, end - start);
    }

    private void shoot(IntBag all) {
        for (int i = 0; i < all.size(); i++) {
            int id = all.get(i);
            Place p = places.get(id);
            p.x += headings.get(id).x * Contender.DT;
            p.y += headings.get(id).y * Contender.DT;
            battle.strike(p.x, p.y);
            if (battle.hasExpired(shots.get(id).firedInStep)) {
                world.delete(id);
            }
        }
    }
}
