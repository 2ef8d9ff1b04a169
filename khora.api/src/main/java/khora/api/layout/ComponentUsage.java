package khora.api.layout;

import java.util.List;
import khora.api.settings.Settings;

/** How one component was used over some frames. Immutable, so any thread may read it. */
public interface ComponentUsage {
    /** Begins made-up figures, for testing an advisor: an unpinned component in the fields layout, with four-byte fields. */
    static Builder builder(String name, String... fields) {
        return new Builder(name, List.of(fields));
    }

    /** Returns the component's name as reports show it. */
    String name();

    /** Returns its present layout, which is never {@code AUTO}. */
    Layout layout();

    /** Says whether its annotation or a system holds it in that layout, so that advice can only inform its author. */
    boolean isPinned();

    /** Returns the names of its fields. */
    List<String> fields();

    /** Returns those that are marked {@code @Hot}, or else those that sweeps touch: all, where that is not known. */
    List<String> hotFields();

    /** Returns the size of one value. */
    int bytesPerRow();

    /** Returns how many entities have it. */
    int rows();

    /** Returns the number of frames that the counts below cover. */
    int frames();

    /** Returns how many times a system or a query that reads or writes it was run. */
    long queries();

    /** Returns how many rows those visited. */
    long rowsScanned();

    /** Returns about how many times it was looked up by entity. */
    long lookups();

    /** Returns the placement that its record declares. */
    default Placement placement() {
        return Placement.TABLE;
    }

    /** Returns how many times a single entity gained or lost it, spawns and despawns aside. */
    default long toggles() {
        return 0;
    }

    /** Returns the mean size of the whole row of an entity that has it, which is what a move between tables copies. */
    default int bytesPerEntity() {
        return Long.BYTES + bytesPerRow();
    }

    /** Returns how many times a system or a query was run that names it in any term. */
    default long sweeps() {
        return queries();
    }

    /** Returns the settings of the bundle that is being asked. */
    Settings settings();

    /** Builds sample usage over 60 frames, for testing an advisor. */
    final class Builder {
        private final String name;
        private final List<String> fields;
        private List<String> hotFields;
        private Layout layout = Layout.FIELDS;
        private Settings settings = Settings.DEFAULTS;
        private int rows;
        private long sweeps;
        private long lookups;
        private Placement placement = Placement.TABLE;
        private long toggles;
        private int bytesPerEntity;

        private Builder(String name, List<String> fields) {
            this.name = name;
            this.fields = fields;
            this.hotFields = fields;
            this.bytesPerEntity = Long.BYTES + Integer.BYTES * fields.size();
        }

        /** Sets the present layout. */
        public Builder layout(Layout present) {
            layout = present;
            return this;
        }

        /** Sets the fields that sweeps touch; by default, all. */
        public Builder hotFields(String... names) {
            hotFields = List.of(names);
            return this;
        }

        /** Sets how many entities have the component, and how many times all of them were visited. */
        public Builder sweeps(int entities, long times) {
            rows = entities;
            sweeps = times;
            return this;
        }

        /** Sets the number of lookups. */
        public Builder lookups(long count) {
            lookups = count;
            return this;
        }

        /** Sets the declared placement. */
        public Builder placement(Placement declared) {
            placement = declared;
            return this;
        }

        /** Sets the number of adds and removes, and the size of the whole row of an entity that has the component. */
        public Builder toggles(long count, int entityBytes) {
            toggles = count;
            bytesPerEntity = entityBytes;
            return this;
        }

        /** Sets the advisor's settings. */
        public Builder settings(Settings values) {
            settings = values;
            return this;
        }

        /** Returns the figures. */
        public ComponentUsage build() {
            return new SampleUsage(
                    name,
                    layout,
                    fields,
                    hotFields,
                    rows,
                    sweeps,
                    lookups,
                    placement,
                    toggles,
                    bytesPerEntity,
                    settings);
        }
    }
}
