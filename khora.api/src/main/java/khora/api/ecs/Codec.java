package khora.api.ecs;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Turns the objects that components refer to into bytes and back, for saves and the state hash. It never sees
 * {@code null}. An object that several rows share is written once and is shared again after a load. Strings
 * and arrays of primitives have built-in codecs, which one of the game's own replaces.
 *
 * @param <T> the declared type of the field
 */
public interface Codec<T> {
    /** Writes the object. Equal objects must give equal bytes. */
    void write(T value, DataOutput out) throws IOException;

    /** Reads what {@link #write} wrote. */
    T read(DataInput in) throws IOException;
}
