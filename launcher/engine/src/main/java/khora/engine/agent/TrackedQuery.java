package khora.engine.agent;

import java.util.function.Consumer;
import khora.api.ecs.Query;
import khora.api.ecs.QueryBuilder;
import khora.api.spi.Term;
import khora.api.spi.TermCollector;

/** Builds a query, and tells its agent's seat, which closes it when the agent leaves. */
final class TrackedQuery extends TermCollector<QueryBuilder> implements QueryBuilder {
    private final QueryBuilder builder;
    private final Consumer<Query> owner;

    TrackedQuery(QueryBuilder builder, Consumer<Query> owner) {
        this.builder = builder;
        this.owner = owner;
    }

    @Override
    protected QueryBuilder self() {
        return this;
    }

    @Override
    public QueryBuilder named(String name) {
        builder.named(name);
        return this;
    }

    @Override
    public Query build() {
        for (Term term : terms()) {
            Class<?>[] components = term.components().toArray(Class<?>[]::new);
            switch (term.kind()) {
                case READS -> builder.reads(components);
                case WRITES -> builder.writes(components);
                case MAY_READ -> builder.mayRead(components);
                case MAY_WRITE -> builder.mayWrite(components);
                case WITH -> builder.with(components);
                case WITHOUT -> builder.without(components);
                case ANY_OF -> builder.anyOf(components);
                case CHANGED -> builder.changed(components);
                case ADDED -> builder.added(components);
                case ARRAYS -> builder.arrays(components);
                case INCLUDE_DISABLED -> builder.includeDisabled();
            }
        }
        Query query = builder.build();
        owner.accept(query);
        return query;
    }
}
