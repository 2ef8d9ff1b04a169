package khora.api.layout;

import java.util.List;
import khora.api.settings.Settings;

/** What {@link ComponentUsage.Builder} makes. */
record SampleUsage(
        String name,
        Layout layout,
        List<String> fields,
        List<String> hotFields,
        int rows,
        long queries,
        long lookups,
        Placement placement,
        long toggles,
        int bytesPerEntity,
        Settings settings)
        implements ComponentUsage {
    @Override
    public boolean isPinned() {
        return false;
    }

    @Override
    public int bytesPerRow() {
        return Integer.BYTES * fields.size();
    }

    @Override
    public int frames() {
        return 60;
    }

    @Override
    public long rowsScanned() {
        return queries * rows;
    }
}
