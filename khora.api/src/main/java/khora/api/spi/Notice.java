package khora.api.spi;

import org.jspecify.annotations.Nullable;

/**
 * Something that happened in the engine, for the log and the events file.
 *
 * @param subject the bundle, agent or component concerned
 * @param reason why, in plain words
 * @param from for a change, the old value: a string or a number
 * @param to for a change, the new value
 * @param source for a change, who caused it
 * @param file for a plugin, the name of its jar
 * @param decision for a change that the DCC made, the figures behind it
 */
public record Notice(
        Type type,
        String subject,
        String reason,
        @Nullable Object from,
        @Nullable Object to,
        @Nullable String source,
        @Nullable String file,
        @Nullable Decision decision) {

    /** How much a user needs to know of a notice. */
    public enum Severity {
        ROUTINE,
        NOTABLE,
        PROBLEM
    }

    /** What has happened. Scripts rely on the names that are written. */
    public enum Type {
        ADVICE_SHADOWED("advice.shadowed", Severity.NOTABLE),
        ALERT("alert", Severity.PROBLEM),
        ENGINE_STARTED("engine.started", Severity.ROUTINE),
        ENGINE_STOPPED("engine.stopped", Severity.ROUTINE),
        GAME_REJECTED("game.rejected", Severity.PROBLEM),
        GAME_RELOADED("game.reloaded", Severity.NOTABLE),
        HISTORY_PLAYBACK("history.playback", Severity.NOTABLE),
        LAYOUT_ADVISED("layout.advised", Severity.NOTABLE),
        LAYOUT_CHANGED("layout.changed", Severity.NOTABLE),
        LEVEL_CHANGED("level.changed", Severity.ROUTINE),
        PLUGIN_QUARANTINED("plugin.quarantined", Severity.PROBLEM),
        PLUGIN_REJECTED("plugin.rejected", Severity.PROBLEM),
        PLUGIN_STARTED("plugin.started", Severity.NOTABLE),

        /** The start of a stock bundle, which is written as any other and is not worth a line in the log. */
        STOCK_PLUGIN_STARTED("plugin.started", Severity.ROUTINE),
        PLUGIN_STOPPED("plugin.stopped", Severity.NOTABLE),
        PLUGIN_WAITING("plugin.waiting", Severity.PROBLEM),
        RECORDING_FINISHED("recording.finished", Severity.NOTABLE),
        RECORDING_STARTED("recording.started", Severity.NOTABLE),
        SETTINGS_CHANGED("settings.changed", Severity.NOTABLE),
        SETTINGS_REJECTED("settings.rejected", Severity.PROBLEM),
        STRATEGY_CHANGED("strategy.changed", Severity.NOTABLE),
        SYNC_FAILED("sync.failed", Severity.PROBLEM),
        TARGET_CHANGED("target.changed", Severity.NOTABLE);

        private final String written;
        private final Severity severity;

        Type(String written, Severity severity) {
            this.written = written;
            this.severity = severity;
        }

        public Severity severity() {
            return severity;
        }

        /** Returns the name in the log and the events file. */
        @Override
        public String toString() {
            return written;
        }
    }

    /** Returns a notice of something that is neither a change nor about a plugin's file. */
    public static Notice of(Type type, String subject, String reason) {
        return new Notice(type, subject, reason, null, null, null, null, null);
    }

    /** Returns a notice of a change. */
    public static Notice change(Type type, String subject, String reason, Object from, Object to, String source) {
        return new Notice(type, subject, reason, from, to, source, null, null);
    }

    /** Returns a notice about a plugin. */
    public static Notice plugin(Type type, String subject, String reason, String file) {
        return new Notice(type, subject, reason, null, null, null, file, null);
    }
}
