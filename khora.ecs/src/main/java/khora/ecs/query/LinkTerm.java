package khora.ecs.query;

import khora.api.spi.Term;
import khora.ecs.entity.LinkOperations;
import khora.ecs.relation.LinkGraph;
import khora.ecs.storage.Component;

/** A condition on an entity's links. Links are no part of an archetype, so it is tested row by row. */
record LinkTerm(Term term, Component relation, LinkOperations links) {
    boolean accepts(long entity) {
        return switch (term.kind()) {
            case LINKED_TO -> links.find(relation, entity, term.target()) != LinkGraph.NONE;
            case LINKED -> links.first(relation, entity, LinkGraph.SOURCE) != LinkGraph.NONE;
            default -> links.first(relation, entity, LinkGraph.SOURCE) == LinkGraph.NONE;
        };
    }
}
