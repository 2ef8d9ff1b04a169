package khora.ecs;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import khora.api.ecs.Entity;
import khora.ecs.Parts.Everything;
import khora.ecs.Parts.Frozen;
import khora.ecs.Parts.Glow;
import khora.ecs.Parts.Health;
import khora.ecs.Parts.Position;
import khora.ecs.Parts.Target;
import khora.ecs.Parts.Temper;
import khora.ecs.Parts.Vec3;
import khora.ecs.Parts.Velocity;

/** Random values of the components that the model test uses. */
final class Samples {
    private Samples() {}

    static Record of(Class<?> type, Random random, Entity other) {
        int n = random.nextInt(1000) - 500;

        Temper temper = List.of(Temper.values()).get(random.nextInt(Temper.values().length));
        return Stream.of(
                        new Position(n, -n),
                        new Velocity(n, 1),
                        new Health(n),
                        new Frozen(),
                        new Target(other),
                        new Glow(n),
                        new Everything(
                                n > 0,
                                (byte) n,
                                (short) n,
                                (char) n,
                                n,
                                n * (1L << 40),
                                n,
                                n / 3.0,
                                temper,
                                other,
                                new Vec3(n, 2, 3),
                                n % 3 == 0 ? null : "é" + n))
                .filter(type::isInstance)
                .map(Record.class::cast)
                .findFirst()
                .orElseThrow();
    }
}
