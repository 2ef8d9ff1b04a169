package khora.api.spi;

import khora.api.ecs.SaveException;

/** A world's state on its way to a file. It shares nothing with the world. */
@FunctionalInterface
public interface PendingSave {
    /** Replaces the file whole, or not at all. Any thread. */
    void write() throws SaveException;
}
