package khora.bench.peers;

import java.util.stream.IntStream;
import khora.simd.Kernels;

/**
 * The swarm written by hand on arrays: one fused pass per chunk, bullets in a ring buffer, and dead enemies overwritten
 * in place.
 */
final class ArraySwarm {
    private static final int BULLETS = SwarmRules.SHOTS * SwarmRules.BULLET_STEPS;

    private final Kernels kernels = Kernels.fastest();
    private final TwoThreadLoop threads = new TwoThreadLoop();
    private final SwarmRules rules;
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
        rules = new SwarmRules(enemies);
        x = new float[enemies];
        y = new float[enemies];
        vx = new float[enemies];
        vy = new float[enemies];
        speed = new float[enemies];
        serial = new int[enemies];
        IntStream.range(0, enemies).forEach(i -> place(i, rules.first(i)));
    }

    Trial trial() {
        return new Trial(
                this::step,
                () -> IntStream.range(0, x.length)
                        .mapToLong(i -> SwarmRules.checksum(x[i], y[i], vx[i], vy[i], serial[i]))
                        .sum());
    }

    private void place(int i, SwarmRules.Enemy enemy) {
        x[i] = enemy.x();
        y[i] = enemy.y();
        vx[i] = vy[i] = 0;
        speed[i] = enemy.speed();
        serial[i] = enemy.serial();
    }

    private void step() {
        int step = rules.begin();
        for (int shot = 0, i = (step - 1) % SwarmRules.BULLET_STEPS * SwarmRules.SHOTS;
                shot < SwarmRules.SHOTS;
                shot++, i++) {
            bulletX[i] = bulletY[i] = 0;
            bulletVx[i] = rules.shotX(shot);
            bulletVy[i] = rules.shotY(shot);
        }
        threads.parallelFor(x.length, (start, end) -> {
            kernels.steer(x, y, vx, vy, speed, 0, 0, SwarmRules.BLEND, start, end);
            kernels.integrate(x, vx, Contender.DT, start, end);
            kernels.integrate(y, vy, Contender.DT, start, end);
            rules.grid.put(start, x, y, start, end);
        });
        threads.link(rules.grid);
        for (int i = 0; i < Math.min(BULLETS, step * SwarmRules.SHOTS); i++) {
            bulletX[i] += bulletVx[i] * Contender.DT;
            bulletY[i] += bulletVy[i] * Contender.DT;
            rules.hitEnemiesAt(bulletX[i], bulletY[i]);
        }
        for (int death = 0; death < rules.deaths(); death++) {
            place(rules.dead(death), rules.replacement(serial[rules.dead(death)]));
        }
    }
}
