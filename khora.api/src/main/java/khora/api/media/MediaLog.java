package khora.api.media;

/** The engine's log, as a service, since this module depends on no logging library. */
public interface MediaLog {
    /** Writes a warning. */
    void warn(String message);
}
