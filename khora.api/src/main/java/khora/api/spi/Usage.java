package khora.api.spi;

import java.util.List;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.api.settings.Settings;

/** A component's use as the world counted it, and the settings of whoever it is shown to. */
public record Usage(
        String name,
        Layout layout,
        boolean isPinned,
        List<String> fields,
        List<String> hotFields,
        int bytesPerRow,
        int rows,
        int frames,
        long queries,
        long rowsScanned,
        long lookups,
        Placement placement,
        long toggles,
        int bytesPerEntity,
        long sweeps,
        Settings settings)
        implements ComponentUsage {
    /** Returns the same figures for another reader. */
    public Usage shownWith(Settings theirs) {
        return new Usage(
                name,
                layout,
                isPinned,
                fields,
                hotFields,
                bytesPerRow,
                rows,
                frames,
                queries,
                rowsScanned,
                lookups,
                placement,
                toggles,
                bytesPerEntity,
                sweeps,
                theirs);
    }
}
