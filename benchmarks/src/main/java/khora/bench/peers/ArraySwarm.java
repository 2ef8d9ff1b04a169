package khora.bench.peers;

import java.util.stream.IntStream;
import khora.simd.Kernels;

/** The swarm by hand: one pass over each piece of the arrays, bullets in a ring, and the dead overwritten in place. */
final class ArraySwarm {
    private static final int BULLETS = Battle.SHOTS * Battle.BULLET_STEPS;

    private final Kernels kernels = Kernels.fastest();
    private final TwoThreads threads = new TwoThreads();
    private final Battle battle;
    private final float[] x;
    private final float[] y;
    private final float[] vx;
    private final float[] vy;
    private final float[] speed;
    private final int[] serial;
    private final float[] bulletX = new float[BULLETS];
    private final float[] bulletY = new float[BULLETS];
    private final float[] bulletVx = new float[BULLETS];
    private final float[] bulletVy = new float[BULLETS];

    ArraySwarm(int enemies) {
        battle = new Battle(enemies);
        x = new float[enemies];
        y = new float[enemies];
        vx = new float[enemies];
        vy = new float[enemies];
        speed = new float[enemies];
        serial = new int[enemies];
        IntStream.range(0, enemies).forEach(i -> place(i, battle.first(i)));
    }

    Trial trial() {
        return new Trial(
                this::step,
                () -> IntStream.range(0, x.length)
                        .mapToLong(i -> Battle.checksum(x[i], y[i], vx[i], vy[i], serial[i]))
                        .sum());
    }

    private void place(int i, Battle.Enemy enemy) {
        x[i] = enemy.x();
        y[i] = enemy.y();
        vx[i] = vy[i] = 0;
        speed[i] = enemy.speed();
        serial[i] = enemy.serial();
    }

    private void step() {
        int step = battle.begin();
        for (int shot = 0, i = (step - 1) % Battle.BULLET_STEPS * Battle.SHOTS; shot < Battle.SHOTS; shot++, i++) {
            bulletX[i] = bulletY[i] = 0;
            bulletVx[i] = battle.shotX(shot);
            bulletVy[i] = battle.shotY(shot);
        }
        threads.share(x.length, (start, end) -> {
            kernels.steer(x, y, vx, vy, speed, 0, 0, Battle.BLEND, start, end);
            kernels.integrate(x, vx, Contender.DT, start, end);
            kernels.integrate(y, vy, Contender.DT, start, end);
            battle.grid.put(start, x, y, start, end);
        });
        battle.grid.sort();
        for (int i = 0; i < Math.min(BULLETS, step * Battle.SHOTS); i++) {
            bulletX[i] += bulletVx[i] * Contender.DT;
            bulletY[i] += bulletVy[i] * Contender.DT;
            battle.strike(bulletX[i], bulletY[i]);
        }
        for (int death = 0; death < battle.deaths(); death++) {
            place(battle.dead(death), battle.successor(serial[battle.dead(death)]));
        }
    }
}
