package khora.bench.peers;

import khora.api.ecs.Block;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Scope;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.ecs.Worlds;
import khora.scheduler.Scheduler;
import khora.simd.Kernels;

/** The swarm on Khora: systems in a schedule, with spawns and despawns as commands. */
final class KhoraSwarm {
    @ComponentData
    record Place(float x, float y) {}

    @ComponentData
    record Heading(float x, float y) {}

    @ComponentData
    record Chase(float speed, int serial) {}

    @ComponentData
    record Shot(int firedInStep) {}

    private final Kernels kernels = Kernels.fastest();
    private final World world = Worlds.create();
    private final Scheduler scheduler = Scheduler.builder(world)
            .workers(SwarmRules.WORKERS)
            .onFailure(failure -> {
                throw failure;
            })
            .build();
    private final Template enemy = world.template(new Place(0, 0), new Heading(0, 0), new Chase(0, 0));
    private final SwarmRules rules;

    KhoraSwarm(int enemies) {
        rules = new SwarmRules(enemies);
        int parts = rules.grid.split(SwarmRules.WORKERS);

        for (int i = 0; i < enemies; i++) {
            SwarmRules.Enemy first = rules.first(i);
            world.spawn(new Place(first.x(), first.y()), new Heading(0, 0), new Chase(first.speed(), first.serial()));
        }
        scheduler.system("fire").in(Phase.INPUT).mutates(rules).runOnce(this::fire);
        scheduler
                .system("chase")
                .writes(Place.class, Heading.class)
                .reads(Chase.class)
                .arrays(Place.class, Heading.class, Chase.class)
                .mutates(rules)
                .parallel()
                .run(this::chase);
        scheduler.system("link").mutates(rules).runInParts(() -> parts, (_, _, part) -> rules.grid.link(part));
        scheduler
                .system("shoot")
                .writes(Place.class)
                .reads(Heading.class, Shot.class)
                .mutates(rules)
                .run(this::shoot);
        scheduler.system("replace").reads(Chase.class).uses(rules).run(this::replace);
    }

    Trial trial() {
        return new Trial(scheduler::step, this::checksum);
    }

    private void fire(Frame frame, Scope scope) {
        int step = rules.begin();
        for (int shot = 0; shot < SwarmRules.SHOTS; shot++) {
            scope.commands().spawn(new Place(0, 0), new Heading(rules.shotX(shot), rules.shotY(shot)), new Shot(step));
        }
    }

    private void chase(Frame frame, Block block) {
        PlaceColumn p = block.write(PlaceColumn.TYPE);
        HeadingColumn v = block.write(HeadingColumn.TYPE);
        float[] speed = block.read(ChaseColumn.TYPE).speedArray();
        kernels.steer(
                p.xArray(),
                p.yArray(),
                v.xArray(),
                v.yArray(),
                speed,
                0,
                0,
                SwarmRules.BLEND,
                block.start(),
                block.end());
        kernels.integrate(p.xArray(), v.xArray(), frame.dt(), block.start(), block.end());
        kernels.integrate(p.yArray(), v.yArray(), frame.dt(), block.start(), block.end());
        rules.grid.put(block.offset(), p.xArray(), p.yArray(), block.start(), block.end());
    }

    private void shoot(Frame frame, Block block) {
        PlaceColumn p = block.write(PlaceColumn.TYPE);
        HeadingColumn v = block.read(HeadingColumn.TYPE);
        ShotColumn shots = block.read(ShotColumn.TYPE);
        for (int i = block.start(); i < block.end(); i++) {
            p.set(i, p.x(i) + v.x(i) * frame.dt(), p.y(i) + v.y(i) * frame.dt());
            rules.hitEnemiesAt(p.x(i), p.y(i));
            if (rules.hasExpired(shots.firedInStep(i))) {
                block.commands().despawn(block.entity(i));
            }
        }
    }

    private void replace(Frame frame, Block block) {
        Commands commands = block.commands();
        for (int death = 0; death < rules.deaths(); death++) {
            int row = block.start() + rules.dead(death) - block.offset();
            if (row < block.start() || row >= block.end()) {
                continue;
            }
            SwarmRules.Enemy next =
                    rules.replacement(block.read(ChaseColumn.TYPE).serial(row));
            commands.despawn(block.entity(row));
            long spawned = commands.spawn(enemy);
            commands.add(spawned, PlaceColumn.TYPE).set(0, next.x(), next.y());
            commands.add(spawned, ChaseColumn.TYPE).set(0, next.speed(), next.serial());
        }
    }

    private long checksum() {
        long[] sum = new long[1];
        world.query().reads(Place.class, Heading.class, Chase.class).build().forEach(block -> {
            PlaceColumn p = block.read(PlaceColumn.TYPE);
            HeadingColumn v = block.read(HeadingColumn.TYPE);
            for (int i = block.start(); i < block.end(); i++) {
                sum[0] += SwarmRules.checksum(
                        p.x(i),
                        p.y(i),
                        v.x(i),
                        v.y(i),
                        block.read(ChaseColumn.TYPE).serial(i));
            }
        });
        return sum[0];
    }
}
