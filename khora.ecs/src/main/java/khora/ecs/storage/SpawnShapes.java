package khora.ecs.storage;

import org.jspecify.annotations.Nullable;

/** The {@link SpawnShape}s that one spawner or command buffer has met. Used by one thread at a time. */
public final class SpawnShapes {
    /** They are searched one by one. Spawns of any further shape take the general way. */
    public static final int CAPACITY = 16;

    public static final int NONE = -1;

    private final ComponentRegistry registry;
    private final SpawnShape[] shapes = new SpawnShape[CAPACITY];
    private int size;
    private int lastFound;

    public SpawnShapes(ComponentRegistry registry) {
        this.registry = registry;
    }

    /** Returns the number of the values' shape, or {@link #NONE} if they must take the general way. */
    public int find(Record[] values) {
        return size > 0 && shapes[lastFound].fits(values) ? lastFound : search(values);
    }

    private int search(Record[] values) {
        for (int i = 0; i < size; i++) {
            if (shapes[i].fits(values)) {
                lastFound = i;
                return i;
            }
        }
        @Nullable SpawnShape shape = size < CAPACITY ? SpawnShape.of(values, registry) : null;
        if (shape == null) {
            return NONE;
        }
        shapes[size] = shape;
        lastFound = size++;
        return lastFound;
    }

    public SpawnShape get(int number) {
        return shapes[number];
    }
}
