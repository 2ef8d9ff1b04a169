package khora.ecs.state;

import java.io.IOException;
import khora.ecs.access.WorldParts;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SaveWriter;

/** The seed of the world's random numbers. It is not hashed, so a world that draws none has the same hash with any. */
record SeedPart(WorldParts.Seed seed) implements StatePart {
    @Override
    public String section() {
        return "seed";
    }

    @Override
    public Image newImage(boolean borrows) {
        return new Image() {
            private long value;

            @Override
            public void capture() {
                value = seed.value;
            }

            @Override
            public void restore() {
                seed.value = value;
            }

            @Override
            public boolean hasSection() {
                return value != WorldParts.Seed.DEFAULT;
            }

            @Override
            public void write(SaveWriter out) throws IOException {
                out.bits(value, Long.BYTES);
            }
        };
    }

    @Override
    public Restorable read(SaveReader in) throws IOException {
        long value = in.bits(Long.BYTES);
        return () -> seed.value = value;
    }

    @Override
    public Restorable readAbsent() {
        return () -> seed.value = WorldParts.Seed.DEFAULT;
    }

    @Override
    public void hash(StateHasher hasher) {}
}
