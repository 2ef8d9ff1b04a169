package khora.api.spi;

import org.jspecify.annotations.Nullable;

/**
 * Something that happened in the engine, for the log and the events file.
 *
 * @param type such as {@code strategy.changed}
 * @param subject the bundle, agent or component concerned
 * @param reason why, in plain words
 * @param from for a change, the old value: a string or a number
 * @param to for a change, the new value
 * @param source for a change, who caused it
 * @param file for a plugin, the name of its jar
 */
public record Notice(
        String type,
        String subject,
        String reason,
        @Nullable Object from,
        @Nullable Object to,
        @Nullable String source,
        @Nullable String file) {

    /** The reason given for the start of a stock bundle, which is not worth a line in the log. */
    public static final String STOCK_BUNDLE = "it is a stock bundle";

    /** Returns a notice of something that is neither a change nor about a plugin's file. */
    public static Notice of(String type, String subject, String reason) {
        return new Notice(type, subject, reason, null, null, null, null);
    }

    /** Returns a notice of a change. */
    public static Notice change(String type, String subject, String reason, Object from, Object to, String source) {
        return new Notice(type, subject, reason, from, to, source, null);
    }

    /** Returns a notice about a plugin. */
    public static Notice plugin(String type, String subject, String reason, String file) {
        return new Notice(type, subject, reason, null, null, null, file);
    }
}
