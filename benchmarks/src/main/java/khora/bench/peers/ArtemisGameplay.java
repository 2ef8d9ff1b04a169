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
import java.util.stream.Stream;
import khora.bench.peers.GameplayObjects.Burning;
import khora.bench.peers.GameplayObjects.Frozen;
import khora.bench.peers.GameplayObjects.Hasted;
import khora.bench.peers.GameplayObjects.Health;
import khora.bench.peers.GameplayObjects.Look;
import khora.bench.peers.GameplayObjects.Mind;
import khora.bench.peers.GameplayObjects.Poisoned;
import khora.bench.peers.GameplayObjects.Slowed;
import khora.bench.peers.GameplayObjects.Stunned;
import khora.bench.peers.GameplayObjects.Target;
import khora.bench.peers.GameplayObjects.Title;
import khora.bench.peers.ObjectComponents.Position;
import khora.bench.peers.ObjectComponents.Single;
import khora.bench.peers.ObjectComponents.Velocity;

/** artemis-odb: an archetype to create, mappers to reach, one subscription, and one call of {@code process} a frame. */
final class ArtemisGameplay implements Gameplay {
    private final World world = new World();
    private final Archetype archetype = new ArchetypeBuilder()
            .add(Position.class)
            .add(Velocity.class)
            .add(Health.class)
            .add(Mind.class)
            .add(Look.class)
            .add(Target.class)
            .build(world);
    private final ComponentMapper<Position> positions = world.getMapper(Position.class);
    private final ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    private final ComponentMapper<Health> healths = world.getMapper(Health.class);
    private final ComponentMapper<Mind> minds = world.getMapper(Mind.class);
    private final ComponentMapper<Look> looks = world.getMapper(Look.class);
    private final ComponentMapper<Target> targets = world.getMapper(Target.class);
    private final List<ComponentMapper<? extends Single>> statuses = Stream.of(
                    Burning.class, Frozen.class, Poisoned.class, Stunned.class, Slowed.class, Hasted.class)
            .<ComponentMapper<? extends Single>>map(world::getMapper)
            .toList();
    private final EntitySubscription movers =
            world.getAspectSubscriptionManager().get(Aspect.all(List.of(Position.class, Velocity.class)));
    private int[] ids = {};

    private void spawnAll(int count) {
        ids = IntStream.range(0, count).map(this::spawn).toArray();
        world.process();
    }

    private int spawn(int number) {
        int id = world.create(archetype);
        positions.get(id).x = number;
        ObjectComponents.set(velocities.get(id), 1, 2, 3);
        Health health = healths.get(id);
        health.points = health.most = 100;
        minds.get(id).aggression = 1;
        Look look = looks.get(id);
        look.sprite = 7;
        look.scale = 1;
        look.tint = -1;
        targets.get(id).entity = -1;
        return id;
    }

    @Override
    public Trial getSet(int count) {
        spawnAll(count);
        Picks picks = new Picks(count, count / 10);
        return new Trial(
                () -> {
                    for (int number : picks.next()) {
                        Position p = positions.get(ids[number]);
                        ObjectComponents.set(p, p.x + 1, p.y + 2, p.z + 3);
                    }
                },
                this::checksum);
    }

    @Override
    public Trial chase(int count) {
        spawnAll(count);
        IntStream.range(0, count)
                .forEach(number -> targets.get(ids[number]).entity = ids[Gameplay.target(number, count)]);
        return new Trial(
                () -> {
                    IntBag bag = movers.getEntities();
                    int[] all = bag.getData();
                    for (int i = 0, size = bag.size(); i < size; i++) {
                        Position p = positions.get(all[i]);
                        Position target = positions.get(targets.get(all[i]).entity);
                        ObjectComponents.set(
                                velocities.get(all[i]),
                                Gameplay.speed(p.x, target.x),
                                Gameplay.speed(p.y, target.y),
                                Gameplay.speed(p.z, target.z));
                    }
                    move();
                },
                this::checksum);
    }

    @Override
    public Trial addRemove(int count, Churn churn) {
        spawnAll(count);
        for (int i = 0; i < count && churn == Churn.OBJECT; i++) {
            world.getMapper(Title.class).create(ids[i]).text = "grunt";
        }
        ComponentMapper<Burning> burning = world.getMapper(Burning.class);
        return Contender.twoPhase(
                () -> {
                    for (int id : ids) {
                        burning.create(id).value = 1;
                    }
                    world.process();
                },
                () -> {
                    for (int id : ids) {
                        burning.remove(id);
                    }
                    world.process();
                },
                this::checksum);
    }

    @Override
    public Trial statuses(int count, Churn churn) {
        spawnAll(count);
        for (int i = 0; i < count * STATUSES; i++) {
            if ((Gameplay.firstStatuses(i / STATUSES) >> i % STATUSES & 1) != 0) {
                statuses.get(i % STATUSES).create(ids[i / STATUSES]).value = 1;
            }
        }
        Picks picks = new Picks(count, count / 25);
        return new Trial(
                () -> {
                    int[] numbers = picks.next();
                    for (int i = 0; i < numbers.length; i++) {
                        ComponentMapper<? extends Single> status = statuses.get(picks.status(i));
                        if (status.has(ids[numbers[i]])) {
                            status.remove(ids[numbers[i]]);
                        } else {
                            status.create(ids[numbers[i]]).value = 1;
                        }
                    }
                    move();
                },
                this::checksum);
    }

    /** Its deletions always wait for {@code process}. */
    @Override
    public Trial respawn(int count, boolean deferred) {
        spawnAll(count);
        Picks picks = new Picks(count, count / 20);
        return new Trial(
                () -> {
                    int[] numbers = picks.next();
                    for (int number : numbers) {
                        world.delete(ids[number]);
                    }
                    for (int number : numbers) {
                        ids[number] = spawn(number);
                    }
                    move();
                },
                this::checksum);
    }

    private void move() {
        world.process();
        IntBag bag = movers.getEntities();
        int[] all = bag.getData();
        for (int i = 0, size = bag.size(); i < size; i++) {
            ObjectComponents.move(positions.get(all[i]), velocities.get(all[i]), DT);
        }
    }

    private long checksum() {
        long sum = 0;
        for (int id : ids) {
            Position p = positions.get(id);
            int bits = 0;
            for (int status = 0; status < STATUSES; status++) {
                bits |= statuses.get(status).has(id) ? 1 << status : 0;
            }
            sum = Checksum.mix(sum) + Checksum.of(p.x, p.y, p.z, bits);
        }
        return sum;
    }
}
