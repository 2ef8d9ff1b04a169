package khora.ecs;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import khora.api.ecs.Entity;
import khora.ecs.TestComponents.Everything;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Glow;
import khora.ecs.TestComponents.Health;
import khora.ecs.TestComponents.Likes;
import khora.ecs.TestComponents.Needs;
import khora.ecs.TestComponents.Party;
import khora.ecs.TestComponents.Position;
import khora.ecs.TestComponents.Target;
import khora.ecs.TestComponents.Temper;
import khora.ecs.TestComponents.Vec3;
import khora.ecs.TestComponents.Velocity;
import khora.ecs.TestComponents.Venom;

/** Random values of the components that the model test uses. */
final class RandomValues {
    private RandomValues() {}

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
                        new Venom(n, other),
                        new Likes(n, n % 2 == 0 ? null : "r" + n),
                        new Needs(),
                        new Party(Collections.nCopies(n & 3, other).toArray(Entity[]::new)),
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

    /** Returns a value with its entity fields mapped. */
    static Record mapped(Record value, LongUnaryOperator mapping) {
        UnaryOperator<Entity> map = entity -> new Entity(mapping.applyAsLong(entity.id()));
        return switch (value) {
            case Target target -> new Target(map.apply(target.entity()));
            case Venom venom -> new Venom(venom.doses(), map.apply(venom.by()));
            case Party party -> new Party(Stream.of(party.members()).map(map).toArray(Entity[]::new));
            case Everything e ->
                new Everything(
                        e.flag(),
                        e.b(),
                        e.s(),
                        e.c(),
                        e.i(),
                        e.l(),
                        e.f(),
                        e.d(),
                        e.temper(),
                        map.apply(e.other()),
                        e.at(),
                        e.name());
            default -> value;
        };
    }
}
