package khora.api.ecs;

/** Collects the terms of a {@link Query}. */
public interface QueryBuilder extends Terms<QueryBuilder> {
    /** Names the query in errors and, if it filters on changes, in saves. By default it is named after its terms. */
    QueryBuilder named(String name);

    /** Returns the query. Build it once and keep it: it follows the world as archetypes appear. */
    Query build();
}
