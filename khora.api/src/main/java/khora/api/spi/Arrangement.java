package khora.api.spi;

import java.util.List;
import khora.api.layout.Layout;

/**
 * A layout in full, by names that outlast a run.
 *
 * @param hotFields under {@link Layout#SPLIT}, the fields with arrays of their own; otherwise empty
 */
public record Arrangement(Layout layout, List<String> hotFields) {
    /** Copies the list, and refuses {@link Layout#AUTO}. */
    public Arrangement {
        if (layout == Layout.AUTO) {
            throw new IllegalArgumentException("its layout must be fields, rows or split");
        }
        hotFields = List.copyOf(hotFields);
    }
}
