package khora.ecs.storage;

import khora.api.spi.SimulationRules;

/**
 * One world's storage: its parts, wired together.
 *
 * <p><b>Design.</b> Entities with the same set of components form an {@link Archetype}, which is a table with a row for
 * each entity. The table is cut into {@link Page}s of 16,384 rows, all full but the last, so that growing never copies
 * much and a page is a natural unit of parallel work. For each component a page has a {@link PageColumn}: primitive
 * arrays, by default one for each field, that all share the page's row index. A loop over a page therefore reads dense
 * arrays with a single counter, which is what the JIT vectorises best. An {@link ArrayLayout} says which field lies
 * where, and can be changed while the game runs.
 *
 * <p>The {@link EntityIndex} maps an entity's id to its page and slot in one {@code long}. Adding or removing a
 * component moves the row to the neighbouring archetype in the {@link ArchetypeGraph}, and the last row of the old
 * table fills the hole, so tables stay dense. {@link RowOperations} does this and keeps the index in step, and {@link
 * PageAllocator} manages the memory under the rows.
 *
 * <p>There are two refinements. A <em>sparse</em> component is no part of any archetype: it lies in a <em>side
 * column</em> of the page with a presence bit for each row, so adding it moves nothing. And many small archetypes can
 * be <em>packed</em> as consecutive slices of one set of arrays, so that a query sweeps them as one range; any
 * structural change unpacks the page first.
 *
 * <p>The order of rows follows only from the sequence of structural changes, never from layout, packing or timing. That
 * is why the state hash can include it.
 *
 * <p>Nothing here is thread-safe unless it says so. While systems run the structure is frozen, so any thread may read
 * it, and the scheduler keeps the writers of one component apart.
 */
public record EntityStore(
        ComponentRegistry components,
        ArchetypeGraph archetypes,
        PageAllocator pages,
        RowOperations rows,
        EntityIndex entityIndex,
        ProvisionalIds provisionalIds,
        CodecRegistry codecs,
        SimulationRules rules) {

    public static EntityStore create(int maxEntities, int maxComponentTypes, int maxPages, boolean checked) {
        ProvisionalIds provisionalIds = new ProvisionalIds();
        SimulationRules rules = new SimulationRules();
        CodecRegistry codecs = new CodecRegistry(rules);
        ComponentRegistry components = new ComponentRegistry(provisionalIds, codecs, maxComponentTypes, checked);
        ArchetypeGraph archetypes = new ArchetypeGraph(components);
        PageAllocator pages = new PageAllocator(maxPages);
        EntityIndex entityIndex = new EntityIndex(maxEntities);
        RowOperations rows = new RowOperations(archetypes, pages, entityIndex, provisionalIds);
        return new EntityStore(components, archetypes, pages, rows, entityIndex, provisionalIds, codecs, rules);
    }

    /** Empties the archetypes from a rank on and takes them out of the order. The caller replaces the entity index. */
    public void emptyFrom(int rank) {
        for (int i = rank; i < archetypes.byRank().size(); i++) {
            rows.resize(archetypes.byRank().get(i), 0);
        }
        archetypes.unlistFrom(rank);
    }

    /** Says whether the entity is alive and has the component. */
    public boolean has(long entity, Component component) {
        int location = entityIndex.locate(entity);
        if (location == EntityIndex.NOWHERE) {
            return false;
        }
        Page page = pages.at(location);
        return page.has(component, page.row(location));
    }
}
