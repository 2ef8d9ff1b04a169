package khora.media.text;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks a font file's directory of tables. FreeType opens a file that is cut short or damaged, and just draws nothing. */
final class FontTables {
    private static final List<String> SIGNATURES = List.of("\0\1\0\0", "OTTO", "true", "ttcf");

    /** Only these are held to their checksums. Tools often patch the other tables and leave theirs stale. */
    private static final List<String> OUTLINES = List.of("glyf", "CFF ", "CFF2");

    private static final int HEADER_BYTES = 12;
    private static final int ENTRY_BYTES = 16;

    private FontTables() {}

    static void check(byte[] file) throws IOException {
        if (file.length < Integer.BYTES || !SIGNATURES.contains(tag(file, 0))) {
            throw new IOException("it is neither TrueType nor OpenType. Convert it to one of those");
        }
        ByteBuffer bytes = ByteBuffer.wrap(file);
        try {
            int font = tag(file, 0).equals("ttcf") ? bytes.getInt(HEADER_BYTES) : 0;
            Set<String> unchecked = new HashSet<>(OUTLINES);
            for (int table = 0; table < bytes.getChar(font + Integer.BYTES); table++) {
                int entry = font + HEADER_BYTES + table * ENTRY_BYTES;
                ByteBuffer content = bytes.slice(bytes.getInt(entry + 8), bytes.getInt(entry + 12));
                if (unchecked.remove(tag(file, entry)) && checksum(content) != bytes.getInt(entry + 4)) {
                    throw new IOException("its outlines are damaged");
                }
            }
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("it is damaged or cut short", e);
        }
    }

    private static String tag(byte[] file, int at) {
        return new String(file, at, Integer.BYTES, StandardCharsets.ISO_8859_1);
    }

    /** Returns the sum of a table's big-endian words, of which the last is filled up with zeros. */
    private static int checksum(ByteBuffer table) {
        int sum = 0;
        for (int at = 0; at < table.limit(); at++) {
            sum += Byte.toUnsignedInt(table.get(at)) << (Byte.SIZE * (3 - at % Integer.BYTES));
        }
        return sum;
    }
}
