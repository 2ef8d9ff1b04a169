package khora.api.ecs;

/** Something that was added to a world or a schedule and can be taken out again. */
public interface Registration extends AutoCloseable {
    /** Takes it out. A second call does nothing. */
    @Override
    void close();
}
