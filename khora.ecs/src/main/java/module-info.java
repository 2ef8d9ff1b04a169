import org.jspecify.annotations.NullMarked;

/**
 * Archetype storage, queries, commands, flows, snapshots and saves. Usable alone, through {@link khora.ecs.Worlds}.
 *
 * <p>The packages build on each other in this order: {@code storage}, {@code usage}, {@code relation}, {@code entity}, {@code event},
 * {@code command}, {@code access}, {@code query}; then {@code save}, {@code state}, {@code swap}, {@code system}, {@code flow},
 * {@code packing} and {@code layout}; and {@code world} puts them behind one interface.
 */
@NullMarked
module khora.ecs {
    requires transitive khora.api;
    requires org.slf4j;

    exports khora.ecs;
}
