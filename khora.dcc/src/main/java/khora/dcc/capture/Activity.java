package khora.dcc.capture;

import java.util.Locale;

/** What an agent did in a frame. */
public enum Activity {
    /** It had not joined, or it had left. */
    ABSENT,
    RAN,
    /** None of its systems was due. Its quality counts, and its time says nothing about its cost. */
    IDLE,
    /** It was skipped, so its quality does not count. */
    SKIPPED;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
