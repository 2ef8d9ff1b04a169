package khora.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Hot;
import khora.api.ecs.Query;
import khora.api.ecs.Relation;
import khora.api.ecs.Storage;
import khora.api.layout.Layout;
import khora.api.layout.Placement;

/** The components that the tests share. */
@SuppressWarnings("ArrayRecordComponent") // Arrays in components are under test.
final class TestComponents {
    private TestComponents() {}

    @ComponentData(domain = "spatial")
    record Position(float x, float y) {}

    @ComponentData(domain = "spatial")
    record Velocity(float x, float y) {}

    @ComponentData(domain = "combat", storage = Storage.VERSIONED)
    record Health(int points) {}

    @ComponentData
    record Frozen() {}

    @ComponentData
    record Target(Entity entity) {}

    @ComponentData(domain = "look", storage = Storage.TRANSIENT)
    record Glow(int level) {}

    @ComponentData(domain = "combat", placement = Placement.SPARSE)
    record Venom(int doses, Entity by) {}

    @ComponentData
    record Party(@Capacity(3) Entity[] members) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Party party && Arrays.equals(members, party.members);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(members);
        }
    }

    @Relation
    @ComponentData(domain = "social")
    record Likes(int much, String why) {}

    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    @ComponentData(domain = "social")
    record Needs() {}

    enum Temper {
        CALM,
        ANGRY,
        AFRAID
    }

    @ComponentData
    record Mood(Temper temper) {}

    @ComponentData
    record Label(String text, int size) {}

    static final class Texture {
        final String path;

        Texture(String path) {
            this.path = path;
        }
    }

    @ComponentData
    record Skin(Texture texture) {}

    record Vec3(float x, float y, float z) {}

    @ComponentData
    record Everything(
            boolean flag,
            byte b,
            short s,
            char c,
            int i,
            long l,
            @Hot float f,
            double d,
            Temper temper,
            Entity other,
            Vec3 at,
            String name) {}

    @ComponentData(layout = Layout.ROWS)
    record Fixed(float a, float b) {}

    @ComponentData(domain = "score")
    record Score(long points) {}

    @ComponentData
    record Hit(Entity victim, int damage) {}

    /** Returns the ids that a query visits, in order. */
    static List<Long> visit(Query query) {
        List<Long> ids = new ArrayList<>();
        query.forEach(block -> {
            for (int row = block.start(); row < block.end(); row++) {
                ids.add(block.entity(row));
            }
        });
        return ids;
    }

    /** Returns how many blocks a query is handed over in. */
    static int blocks(Query query) {
        int[] count = {0};
        query.forEach(_ -> count[0]++);
        return count[0];
    }

    static <T extends Record> List<T> drain(EventReader<T, ?> reader) {
        List<T> events = new ArrayList<>();
        while (reader.next()) {
            events.add(reader.get());
        }
        return events;
    }
}
