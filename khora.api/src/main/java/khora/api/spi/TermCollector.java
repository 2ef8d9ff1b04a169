package khora.api.spi;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Entity;
import khora.api.ecs.Terms;
import khora.api.spi.Term.Kind;

/**
 * The part that the builders of queries and of systems have in common.
 *
 * @param <B> the builder's public type
 */
public abstract class TermCollector<B> implements Terms<B> {
    private final List<Term> terms = new ArrayList<>();

    /** Starts with no terms. */
    protected TermCollector() {}

    /** Returns this builder. */
    protected abstract B self();

    /** Returns the terms so far. */
    protected final List<Term> terms() {
        return List.copyOf(terms);
    }

    @Override
    public final B reads(Class<?>... components) {
        return add(Kind.READS, components);
    }

    @Override
    public final B writes(Class<?>... components) {
        return add(Kind.WRITES, components);
    }

    @Override
    public final B mayRead(Class<?>... components) {
        return add(Kind.MAY_READ, components);
    }

    @Override
    public final B mayWrite(Class<?>... components) {
        return add(Kind.MAY_WRITE, components);
    }

    @Override
    public final B with(Class<?>... components) {
        return add(Kind.WITH, components);
    }

    @Override
    public final B without(Class<?>... components) {
        return add(Kind.WITHOUT, components);
    }

    @Override
    public final B anyOf(Class<?>... components) {
        return add(Kind.ANY_OF, components);
    }

    @Override
    public final B changed(Class<?>... components) {
        return add(Kind.CHANGED, components);
    }

    @Override
    public final B added(Class<?>... components) {
        return add(Kind.ADDED, components);
    }

    @Override
    public final B arrays(Class<?>... components) {
        return add(Kind.ARRAYS, components);
    }

    @Override
    public final B linked(Class<? extends Record> relation) {
        return add(Kind.LINKED, relation);
    }

    @Override
    public final B linked(Class<? extends Record> relation, Entity target) {
        if (Entity.isProvisional(target.id())) {
            throw new IllegalArgumentException(
                    "A query outlives the next fence, so its target cannot be a provisional id. Build it after the fence.");
        }
        terms.add(new Term(Kind.LINKED_TO, List.of(relation), target.id()));
        return self();
    }

    @Override
    public final B unlinked(Class<? extends Record> relation) {
        return add(Kind.UNLINKED, relation);
    }

    @Override
    public final B includeDisabled() {
        return add(Kind.INCLUDE_DISABLED);
    }

    private B add(Kind kind, Class<?>... components) {
        terms.add(new Term(kind, List.of(components)));
        return self();
    }
}
