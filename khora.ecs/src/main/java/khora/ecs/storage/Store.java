package khora.ecs.storage;

/** The parts of one world's storage, wired together. */
public record Store(
        Components components,
        Archetypes archetypes,
        Pages pages,
        Rows rows,
        Directory directory,
        Provisionals provisionals,
        Codecs codecs) {

    public static Store create(int maxEntities, int maxComponentTypes, int maxPages) {
        Provisionals provisionals = new Provisionals();
        Codecs codecs = new Codecs();
        Components components = new Components(provisionals, codecs, maxComponentTypes);
        Archetypes archetypes = new Archetypes(components);
        Pages pages = new Pages(components, maxPages);
        Directory directory = new Directory(maxEntities);
        Rows rows = new Rows(components, archetypes, pages, directory);
        return new Store(components, archetypes, pages, rows, directory, provisionals, codecs);
    }

    /** Empties and unlists the archetypes from a rank on. The caller replaces the directory. */
    public void emptyFrom(int rank) {
        for (int i = rank; i < archetypes.byRank().size(); i++) {
            rows.resize(archetypes.byRank().get(i), 0);
        }
        archetypes.unlistFrom(rank);
    }

    /** Says whether the entity is alive and has the component. */
    public boolean has(long entity, Component component) {
        int location = directory.locate(entity);
        if (location == Directory.NOWHERE) {
            return false;
        }
        Page page = pages.at(location);
        return page.has(component, page.row(location));
    }
}
