package khora.ecs.storage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import khora.api.ecs.Codec;

/** Keeps every char as it is, so that any string, of any length, comes back equal. */
final class StringCodec implements Codec<String> {
    @Override
    public void write(String value, DataOutput out) throws IOException {
        out.writeInt(value.length());
        out.writeChars(value);
    }

    @Override
    public String read(DataInput in) throws IOException {
        // The length is not trusted with an allocation: a false one runs into the end of the input.
        StringBuilder value = new StringBuilder();
        for (int left = in.readInt(); left > 0; left--) {
            value.append(in.readChar());
        }
        return value.toString();
    }
}
