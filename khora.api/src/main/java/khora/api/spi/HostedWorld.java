package khora.api.spi;

/** Implemented by every {@link khora.api.ecs.World}, so that a scheduler can run systems on it. */
public interface HostedWorld {
    /** Returns the world's one host. */
    SystemHost systemHost();
}
