package khora.api.spi;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import khora.api.ecs.SaveException;

/** Implemented by every {@link khora.api.ecs.World}, so that a scheduler can run systems on it. */
public interface HostedWorld {
    /** Returns the world's one host. */
    SystemHost systemHost();

    /**
     * Prepares to take one bundle's classes out of the world and another's in. It changes nothing yet, and throws if data
     * that is there would not fit the arriving components.
     */
    TypeSwap swapTypes(Predicate<Class<?>> leaving, Predicate<Class<?>> arriving, List<Class<?>> components);

    /** Returns where the world shows its components' use. From the first call on, it also finds hot fields. */
    UsageBoard usage();

    /** Returns the world's one keeper of layouts. */
    LayoutKeeper layoutKeeper();

    /** Does the part of a save that needs the world, which is mostly copying arrays. */
    PendingSave draftSave(Path file) throws SaveException;
}
