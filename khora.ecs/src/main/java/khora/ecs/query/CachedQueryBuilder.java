package khora.ecs.query;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import khora.api.ecs.Query;
import khora.api.ecs.QueryBuilder;
import khora.api.spi.Owner;
import khora.api.spi.Term;
import khora.api.spi.TermCollector;
import khora.ecs.access.AccessContext;
import khora.ecs.access.MisuseChecks;
import org.jspecify.annotations.Nullable;

/** Builds a query. */
public final class CachedQueryBuilder extends TermCollector<QueryBuilder> implements QueryBuilder {
    private final AccessContext world;
    private final Owner owner;
    private @Nullable String name;

    public CachedQueryBuilder(AccessContext world) {
        this.world = world;
        owner = world.parts().owners().current();
    }

    @Override
    protected QueryBuilder self() {
        return this;
    }

    @Override
    public QueryBuilder named(String newName) {
        name = newName;
        return this;
    }

    @Override
    public Query build() {
        world.parts().guard().requireDirect("Building a query");
        if (terms().stream().anyMatch(CachedQueryBuilder::remakesColumns)) {
            world.parts().guard().requireStructural("Building a query with changed, added or arrays");
        }
        String title = name != null
                ? name
                : terms().stream().map(CachedQueryBuilder::describe).collect(joining(" "));
        Query query = owner.call(() -> new CachedQuery(world, new QueryPlan(world.parts(), "query", title, terms())));
        MisuseChecks checks = world.parts().checks();
        return checks == null ? query : new CheckedQuery(query, checks);
    }

    private static boolean remakesColumns(Term term) {
        return term.kind() == Term.Kind.CHANGED || term.kind() == Term.Kind.ADDED || term.kind() == Term.Kind.ARRAYS;
    }

    private static String describe(Term term) {
        return term.components().stream()
                .map(Class::getSimpleName)
                .collect(joining(", ", term.kind().name().toLowerCase(Locale.ROOT) + "(", ")"));
    }
}
