package khora.ecs.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import khora.api.ecs.SaveException;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.spi.PendingSave;
import khora.api.spi.SimulationRules;
import khora.ecs.save.SaveFile;
import khora.ecs.save.SavedType;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.Component;
import khora.ecs.storage.ObjectCopier;
import org.jspecify.annotations.Nullable;

/**
 * Splits a save into a copy, which is made between two frames, and its encoding, which any thread can do.
 *
 * <p>The copy is a snapshot that is kept from save to save, so only what was written in between is copied again. The
 * first copy can be spread over frames in the way of a live migration: {@link #copyAhead} copies page after page while
 * the game runs on, and {@link #draft} copies again what has been written since. Objects may be changed by the game, so
 * they are encoded with the copy. Strings cannot be, and wait for the other thread.
 */
public final class BackgroundSaver {

    /** The share of the heap that a copy must leave free for the game and for the encoding. */
    private static final double HEAP_RESERVE = 0.15;

    /** A snapshot, and whether another thread is yet to finish writing it. */
    private record Copy(WorldSnapshot snapshot, AtomicBoolean busy) {}

    private final WorldState state;
    private final CodecRegistry codecs;

    /** Soft, so that a game which needs the memory gets it, at the price of a full copy next time. */
    private SoftReference<@Nullable Copy> kept = new SoftReference<>(null);

    /** The part with which {@link #copyAhead} goes on. */
    private int nextPart;

    public BackgroundSaver(WorldState state, CodecRegistry codecs) {
        this.state = state;
        this.codecs = codecs;
    }

    /** Drops the kept copy, which may refer to classes that are leaving. */
    public void forget() {
        kept = new SoftReference<>(null);
        nextPart = 0;
    }

    /** Returns whether the whole world has been passed over. */
    public boolean copyAhead(long budgetNanos) {
        long start = System.nanoTime();
        BooleanSupplier hasTime = () -> System.nanoTime() - start < budgetNanos;
        Copy copy = idleCopy();
        if (nextPart == 0 && !fitsHeap(copy)) {
            return true;
        }
        List<StatePart.Image> images = copy.snapshot().images;
        try {
            while (nextPart < images.size() && images.get(nextPart).captureSome(hasTime)) {
                nextPart++;
                if (!hasTime.getAsBoolean()) {
                    break;
                }
            }
        } catch (ObjectCopier.Failure _) {
            // The draft copies every such object again, and reports a failure with the name of the file.
            return true;
        }
        return nextPart == images.size();
    }

    public PendingSave draft(SaveFile file) throws SaveException {
        Copy copy = idleCopy();
        nextPart = 0;
        if (!fitsHeap(copy)) {
            return new PendingSave() {
                @Override
                public void write() throws SaveException {
                    state.save(file);
                }

                @Override
                public boolean readsTheWorld() {
                    return true;
                }
            };
        }
        state.captureFor(file, copy.snapshot());
        Map<Component, SavedType> types = state.savedTypes();
        try {
            encodeObjects(copy.snapshot(), types);
        } catch (UncheckedIOException e) {
            throw file.notSaved(requireNonNull(e.getCause()));
        }
        copy.busy().set(true);
        return () -> {
            try {
                file.write(types, new CodecRegistry(new SimulationRules()), copy.snapshot()::write);
            } finally {
                copy.busy().set(false);
            }
        };
    }

    private Copy idleCopy() {
        Copy copy = kept.get();
        if (copy == null || copy.busy().get()) {
            copy = new Copy(state.newImages(false), new AtomicBoolean());
            kept = new SoftReference<>(copy);
            nextPart = 0;
        }
        return copy;
    }

    /** Garbage counts as used here, which errs on the side of a slow save and not of a full heap. */
    private static boolean fitsHeap(Copy copy) {
        Runtime heap = Runtime.getRuntime();
        long needed = copy.snapshot().images.stream()
                .mapToLong(StatePart.Image::bytesToGrow)
                .sum();
        long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
        return needed < heap.maxMemory() / 100 || needed < free - heap.maxMemory() * HEAP_RESERVE;
    }

    /** Replaces each object that needs one of the game's codecs by its bytes. Rows that shared it share those. */
    private void encodeObjects(WorldSnapshot snapshot, Map<Component, SavedType> types) {
        Map<String, IdentityHashMap<Object, CodecRegistry.Encoded>> encodedByType = new HashMap<>();
        snapshot.forEachColumn(column -> {
            SavedType type = requireNonNull(types.get(column.component()));
            List<Field> fields = type.schema().fields();
            for (int position = 0;
                    position < fields.size() && !column.component().isTransient();
                    position++) {
                Field field = fields.get(position);
                if (field.kind() == FieldKind.OBJECT && !codecs.isBuiltIn(field.objectType())) {
                    var encoded = encodedByType.computeIfAbsent(field.objectType(), _ -> new IdentityHashMap<>());
                    column.objectsReplaced();
                    column.values()
                            .replaceObjects(
                                    position,
                                    column.rows(),
                                    value -> type.drops(field, value, codecs)
                                            ? null
                                            : encoded.computeIfAbsent(value, _ -> encode(type, field, value)));
                }
            }
        });
    }

    private CodecRegistry.Encoded encode(SavedType type, Field field, Object value) {
        try {
            return new CodecRegistry.Encoded(type.encode(field, value, codecs));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
