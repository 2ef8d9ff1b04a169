/**
 * Where the data lives.
 *
 * <p>An {@code Archetype} holds the entities with one exact set of components, in {@code Page}s of up to 16,384 rows,
 * all full but the last. For each component a page has {@code Cells}: primitive arrays laid out by a {@code Shape}. The
 * {@code Directory} maps an entity's index to its generation, page and slot. {@code Rows} moves rows between
 * archetypes, and {@code Pages} manages the memory under them.
 *
 * <p>Nothing here is thread-safe unless it says so. While systems run the structure is frozen, so any thread may read
 * it, and the scheduler keeps writers of one component apart.
 */
package khora.ecs.storage;
