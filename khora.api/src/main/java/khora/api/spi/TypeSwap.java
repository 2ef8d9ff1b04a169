package khora.api.spi;

/**
 * One bundle's classes leaving a world as another's arrive, while the data of their components stays. The steps are made
 * in order, between the same two frames.
 */
public interface TypeSwap {
    /**
     * Drops every reference to the leaving classes, in snapshots too. Their systems, queries and readers must have been
     * closed. If a codec throws and components are arriving, this throws and has changed nothing.
     */
    void release();

    /** Binds each arriving class to the stored data of the same name. Their codecs must have been set. */
    void admit();

    /** Ends a swap that will not be undone. */
    void commit();

    /** Puts classes, codecs and data back as they were before {@link #release}. Structural changes stay. */
    void undo();
}
