package khora.ecs.query;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import khora.api.ecs.Registration;
import khora.api.layout.Layout;
import khora.api.spi.Attachment;
import khora.api.spi.Term;
import khora.ecs.access.WorldParts;
import khora.ecs.storage.ArchetypeGraph;
import khora.ecs.storage.ArchetypeMatch;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.usage.AccessCounters;
import khora.ecs.usage.AccessStatistics;
import khora.ecs.usage.LoopProfile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/** The terms of a query or a system, checked and resolved against one world. Holds its watchers and layout pins. */
public final class QueryPlan {
    /** With fewer fields, too few can be cold for a split to differ from the fields layout. */
    private static final int WIDE_FROM_FIELDS = 4;

    private final String subject;
    private final AccessStatistics statistics;
    private final ArchetypeGraph archetypes;
    private final Component[] required;
    private boolean mayWarn = true;
    private final DeclaredAccess access = new DeclaredAccess();
    private final List<Component> pinned = new ArrayList<>();
    private final Registration registration;

    /** The counters of the components that any term names. */
    private final AccessCounters[] mentioned;

    /** Of those, the ones that it may read or write. */
    private final AccessCounters[] accessed;

    /** Of those, the ones that every matching row has. */
    private final AccessCounters[] swept;

    /** Of those, the ones with enough fields for a split layout to matter. */
    private final AccessCounters[] wide;

    final ArchetypeMatch match;
    final Component[] named;
    final ChangeWatcher[] watchers;

    /** Components that a block may lack. All rows of a block agree on each. */
    final Component[] optional;

    /** The terms on sparse components, which are tested row by row since they are no part of an archetype. */
    final Component[] requiredSparse;

    final Component[] excludedSparse;
    final Component[][] anyWithSparse;

    final LinkTerm[] linkTerms;

    /** Whether rows have to be picked one by one, rather than by archetype. */
    final boolean filtersRows;

    /** Whether its blocks depend on sparse components or links, so that they cannot be kept from run to run. */
    final boolean looksAtRows;

    /** Whether an entity with none of the named components matches. */
    final boolean requiresNothing;

    /**
     * Resolves terms.
     *
     * @param kind "query" or "system", for messages
     * @param name identifies its watchers in saves
     */
    public QueryPlan(WorldParts parts, String kind, String name, List<Term> terms) {
        this(parts, kind, name, terms, true);
    }

    /** Returns the plan of a batch's initialiser, which is given its rows and so matches none. It needs no closing. */
    static QueryPlan forBatch(WorldParts parts, List<Class<?>> types) {
        return new QueryPlan(parts, "batch", "spawn", List.of(new Term(Term.Kind.WRITES, types)), false);
    }

    private QueryPlan(WorldParts parts, String kind, String name, List<Term> terms, boolean findsRows) {
        EntityStore store = parts.store();
        statistics = parts.statistics();
        archetypes = store.archetypes();
        subject = "The " + kind + " \"" + name + "\"";
        Set<Component> all = new LinkedHashSet<>();
        Set<Component> required = new LinkedHashSet<>();
        Set<Component> excluded = new LinkedHashSet<>();
        List<List<Component>> alternatives = new ArrayList<>();
        Map<Component, Boolean> watchedForWrites = new LinkedHashMap<>();
        List<LinkTerm> onLinks = new ArrayList<>();
        boolean includeDisabled = false;
        for (Term term : terms) {
            List<Component> components =
                    term.components().stream().map(store.components()::of).toList();
            all.addAll(components);
            components.forEach(component -> access.add(component, flags(term.kind())));
            if (term.kind().requires()) {
                required.addAll(components);
            }
            switch (term.kind()) {
                case LINKED, LINKED_TO, UNLINKED -> {
                    components.getFirst().requireRelation();
                    onLinks.add(new LinkTerm(term, components.getFirst(), parts.links()));
                }
                case MAY_READ, MAY_WRITE -> {}
                default -> components.forEach(Component::requireNotRelation);
            }
            switch (term.kind()) {
                case WITHOUT -> excluded.addAll(components);
                case ANY_OF -> alternatives.add(components);
                case CHANGED -> components.forEach(component -> watchedForWrites.put(component, true));
                case ADDED -> components.forEach(component -> watchedForWrites.putIfAbsent(component, false));
                case INCLUDE_DISABLED -> includeDisabled = true;
                default -> {}
            }
        }
        check(all, required, excluded, alternatives);
        if (!includeDisabled) {
            excluded.add(store.components().disabled());
        }

        named = all.toArray(Component[]::new);
        this.required = required.toArray(Component[]::new);
        mentioned = all.stream().map(statistics::of).toArray(AccessCounters[]::new);
        swept = required.stream()
                .filter(component -> access.allow(component, DeclaredAccess.READ))
                .map(statistics::of)
                .toArray(AccessCounters[]::new);
        accessed = all.stream()
                .filter(component -> access.allow(component, DeclaredAccess.READ))
                .map(statistics::of)
                .toArray(AccessCounters[]::new);
        wide = required.stream()
                .filter(component -> access.allow(component, DeclaredAccess.READ)
                        && component.schema().fields().size() >= WIDE_FROM_FIELDS)
                .map(statistics::of)
                .toArray(AccessCounters[]::new);
        optional = all.stream()
                .filter(component -> !required.contains(component) && !excluded.contains(component))
                .toArray(Component[]::new);
        requiredSparse = sparse(required.stream());
        excludedSparse = sparse(excluded.stream());
        anyWithSparse = alternatives.stream()
                .filter(any -> any.stream().anyMatch(Component::isSparse))
                .map(any -> any.toArray(Component[]::new))
                .toArray(Component[][]::new);
        List<BitSet> any = alternatives.stream()
                .filter(members -> members.stream().noneMatch(Component::isSparse))
                .map(members -> ids(members.stream()))
                .toList();
        var filter = new ArchetypeMatch.Filter(ids(required.stream()), ids(excluded.stream()), any);
        match = findsRows ? archetypes.match(filter) : new ArchetypeMatch(filter);
        watchers = watchedForWrites.entrySet().stream()
                .map(entry -> entry.getKey().changes().watch(kind + " " + name, entry.getValue()))
                .toArray(ChangeWatcher[]::new);
        linkTerms = onLinks.toArray(LinkTerm[]::new);
        filtersRows = watchers.length + linkTerms.length > 0
                || requiredSparse.length + excludedSparse.length + anyWithSparse.length > 0;
        requiresNothing = required.isEmpty() && alternatives.isEmpty();
        looksAtRows = linkTerms.length > 0 || all.stream().anyMatch(Component::isSparse);
        all.stream()
                .filter(component -> access.allow(component, DeclaredAccess.ARRAYS))
                .forEach(pinned::add);
        pinned.forEach(component -> component.layoutState().pin());
        // A plan without watchers or pins costs the world nothing, so its owner need not hold it.
        registration = watchers.length == 0 && pinned.isEmpty()
                ? () -> {}
                : parts.owners().current().add(new WatchersAndPins(List.of(watchers), pinned));
    }

    private record WatchersAndPins(List<ChangeWatcher> watchers, List<Component> pinned) implements Attachment {
        @Override
        public void detach() {
            watchers.forEach(watcher -> watcher.component().changes().unwatch(watcher));
            pinned.forEach(component -> component.layoutState().unpin());
        }

        @Override
        public void attach() {
            watchers.forEach(watcher -> watcher.component().changes().resume(watcher));
            pinned.forEach(component -> component.layoutState().pin());
        }
    }

    private static int flags(Term.Kind kind) {
        return DeclaredAccess.NAMED
                | (kind.reads() ? DeclaredAccess.READ : 0)
                | (kind.writes() ? DeclaredAccess.WRITE : 0)
                | (kind == Term.Kind.ARRAYS ? DeclaredAccess.ARRAYS : 0);
    }

    private void check(
            Set<Component> all, Set<Component> required, Set<Component> excluded, List<List<Component>> alternatives) {
        if (alternatives.stream().anyMatch(List::isEmpty)) {
            throw new IllegalArgumentException(
                    subject + " has an empty anyOf, which nothing matches. Name a component.");
        }
        for (Component component : all) {
            if (required.contains(component) && excluded.contains(component)) {
                throw new IllegalArgumentException(
                        subject + " both requires and excludes " + component
                                + ", so nothing can match. To reach it on other entities, declare it with mayRead or mayWrite.");
            }
            if (!access.allow(component, DeclaredAccess.ARRAYS)) {
                continue;
            }
            if (!access.allow(component, DeclaredAccess.READ)) {
                throw new IllegalArgumentException(subject + " asks for the arrays of " + component
                        + " but not for access. Declare reads or writes for it too.");
            }
            Layout layout = component.schema().layout();
            if (layout != Layout.AUTO && layout != Layout.FIELDS) {
                throw new IllegalArgumentException(subject + " asks for the arrays of " + component
                        + ", which is pinned to the " + layout.name().toLowerCase(Locale.ROOT)
                        + " layout. Declare it with layout = Layout.FIELDS, or leave its layout open.");
            }
        }
    }

    private static Component[] sparse(Stream<Component> components) {
        return components.filter(Component::isSparse).toArray(Component[]::new);
    }

    private static BitSet ids(Stream<Component> components) {
        BitSet ids = new BitSet();
        components.filter(component -> !component.isSparse()).forEach(component -> ids.set(component.id()));
        return ids;
    }

    /** Returns the start of a sentence about this plan. */
    public String subject() {
        return subject;
    }

    public DeclaredAccess access() {
        return access;
    }

    public boolean writesVersioned() {
        return Stream.of(named).anyMatch(c -> c.isVersioned() && access.allow(c, DeclaredAccess.WRITE));
    }

    /** Returns the message for a component that was touched without being declared. */
    public String undeclared(Component component, boolean writing) {
        String verb = writing ? "writes" : "reads";
        if (component.relation() != null) {
            return "%s %s the relation %s without having declared it. Add .%s(%3$s.class)."
                    .formatted(subject, verb, component, writing ? "mayWrite" : "mayRead");
        }
        return "%s %s %s without having declared it. Add .%2$s(%3$s.class), or .%s(%3$s.class) if it is optional, a singleton or on other entities."
                .formatted(subject, verb, component, writing ? "mayWrite" : "mayRead");
    }

    /** Counts what was written during this plan's own run as already seen by its change filters. */
    public void ignoreOwnWrites(boolean midWrite) {
        for (ChangeWatcher watcher : watchers) {
            if (access.allow(watcher.component(), DeclaredAccess.WRITE)) {
                watcher.component().changes().collect(midWrite);
                watcher.clear();
            }
        }
    }

    public void close() {
        archetypes.release(match);
        registration.close();
    }

    /**
     * Counts a run over so many rows against each component that it sweeps.
     *
     * @param body identifies the code that runs: a query's callback class or, for a system, this plan
     * @return whether the methods of that code have yet to be {@linkplain #noteCallers recorded}
     */
    public boolean countRun(int rows, Object body) {
        if (rows == 0 && mayWarn) {
            warnOfSingletons();
        }
        for (AccessCounters counters : mentioned) {
            counters.namingRuns++;
        }
        for (AccessCounters counters : swept) {
            counters.queries++;
            counters.rowsScanned += rows;
        }
        boolean unknown = false;
        for (int i = 0; i < wide.length && statistics.profilesLoops(); i++) {
            LoopProfile loop = wide[i].profileOf(body);
            loop.rows += rows;
            unknown |= loop.callers == null;
        }
        return unknown;
    }

    /** Warns once if it matches nothing because it requires a type that no entity has, and that is a singleton. */
    private void warnOfSingletons() {
        for (Component component : required) {
            if (mayWarn && component.singleton() != null && component.pages().isEmpty()) {
                mayWarn = false;
                String term = access.allow(component, DeclaredAccess.WRITE) ? "mayWrite" : "mayRead";
                warn(subject + " matches no entity, because it requires " + component
                        + ", which is only a singleton. Declare it with ." + term + "(" + component + ".class).");
            }
        }
    }

    private static void warn(String warning) {
        Logger log = LoggerFactory.getLogger(QueryPlan.class);
        if (log instanceof NOPLogger) {
            // Without an SLF4J provider the warning would be invisible.
            System.err.println(warning);
        }
        log.warn(warning);
    }

    /** Records which methods are asking for a column at this moment. Any worker. */
    void noteCallers(Object body) {
        List<LoopProfile.Caller> callers = CallerFinder.find(body == this);
        for (AccessCounters counters : wide) {
            counters.profileOf(body).callers = callers;
        }
    }

    /** Counts a system's time against each component that it may read or write. */
    public void charge(long nanos) {
        for (AccessCounters counters : accessed) {
            counters.nanos += nanos;
        }
    }
}
