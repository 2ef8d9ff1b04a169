package khora.api.spi;

import java.util.List;
import khora.api.ecs.Placement;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Layout;
import khora.api.settings.Settings;

/** A component's use, with the figures on how often it comes and goes. */
public record UsageWithChurn(Usage access, Placement placement, long toggles, int bytesPerEntity, long sweeps)
        implements ComponentUsage {
    /** An exchange that counts churn too. */
    public interface Exchange extends UsageExchange {
        /** Does what {@link #take} does, and adds the tags that an entity has ever gained or lost. */
        List<UsageWithChurn> takeWithChurn();
    }

    /** Returns the same figures for another reader. */
    public UsageWithChurn shownWith(Settings theirs) {
        return new UsageWithChurn(access.shownWith(theirs), placement, toggles, bytesPerEntity, sweeps);
    }

    @Override
    public String name() {
        return access.name();
    }

    @Override
    public Layout layout() {
        return access.layout();
    }

    @Override
    public boolean isPinned() {
        return access.isPinned();
    }

    @Override
    public List<String> fields() {
        return access.fields();
    }

    @Override
    public List<String> hotFields() {
        return access.hotFields();
    }

    @Override
    public int bytesPerRow() {
        return access.bytesPerRow();
    }

    @Override
    public int rows() {
        return access.rows();
    }

    @Override
    public int frames() {
        return access.frames();
    }

    @Override
    public long queries() {
        return access.queries();
    }

    @Override
    public long rowsScanned() {
        return access.rowsScanned();
    }

    @Override
    public long lookups() {
        return access.lookups();
    }

    @Override
    public Settings settings() {
        return access.settings();
    }
}
