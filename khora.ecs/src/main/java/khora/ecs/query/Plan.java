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
import khora.api.layout.Layout;
import khora.api.spi.Term;
import khora.ecs.storage.Component;
import khora.ecs.storage.Components;
import khora.ecs.storage.Match;
import khora.ecs.storage.Store;
import khora.ecs.storage.Sweep;
import khora.ecs.storage.Traffic;
import khora.ecs.storage.Watcher;

/** The terms of a query or a system, checked and resolved against one world. Holds its watchers and layout pins. */
public final class Plan {
    /** With fewer fields, too few can be cold for a split to differ from the fields layout. */
    private static final int FAT_FROM_FIELDS = 4;

    private final String subject;
    private final Components registry;
    private final Grants grants = new Grants();
    private final List<Component> pinned = new ArrayList<>();

    private final Traffic[] swept;
    private final Traffic[] fat;

    final Match match;
    final Component[] named;
    final Watcher[] watchers;

    /** Components that a block may lack. All rows of a block agree on each. */
    final Component[] optional;

    /** The terms on transient components, which no archetype can answer for. */
    final Component[] requiredTransients;

    final Component[] excludedTransients;
    final Component[][] anyWithTransients;

    /** Whether rows have to be picked one by one, rather than by archetype. */
    final boolean filtersRows;

    final boolean namesTransients;

    /** Whether an entity with none of the named components matches. */
    final boolean requiresNothing;

    /**
     * Resolves terms.
     *
     * @param kind "query" or "system", for messages
     * @param name identifies its watchers in saves
     */
    public Plan(Store store, String kind, String name, List<Term> terms) {
        subject = "The " + kind + " \"" + name + "\"";
        Set<Component> all = new LinkedHashSet<>();
        Set<Component> required = new LinkedHashSet<>();
        Set<Component> excluded = new LinkedHashSet<>();
        List<List<Component>> alternatives = new ArrayList<>();
        Map<Component, Boolean> watchedForWrites = new LinkedHashMap<>();
        boolean includeDisabled = false;
        for (Term term : terms) {
            List<Component> components =
                    term.components().stream().map(store.components()::of).toList();
            all.addAll(components);
            components.forEach(component -> grants.add(component, flags(term.kind())));
            if (term.kind().requires()) {
                required.addAll(components);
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
        swept = required.stream()
                .filter(component -> grants.allow(component, Grants.READ))
                .map(Component::traffic)
                .toArray(Traffic[]::new);
        registry = store.components();
        fat = required.stream()
                .filter(component -> grants.allow(component, Grants.READ)
                        && component.schema().fields().size() >= FAT_FROM_FIELDS)
                .map(Component::traffic)
                .toArray(Traffic[]::new);
        optional = all.stream()
                .filter(component -> !required.contains(component) && !excluded.contains(component))
                .toArray(Component[]::new);
        requiredTransients = transients(required.stream());
        excludedTransients = transients(excluded.stream());
        anyWithTransients = alternatives.stream()
                .filter(any -> any.stream().anyMatch(Component::isTransient))
                .map(any -> any.toArray(Component[]::new))
                .toArray(Component[][]::new);
        List<BitSet> any = alternatives.stream()
                .filter(members -> members.stream().noneMatch(Component::isTransient))
                .map(members -> ids(members.stream()))
                .toList();
        match = store.archetypes().match(new Match.Filter(ids(required.stream()), ids(excluded.stream()), any));
        watchers = watchedForWrites.entrySet().stream()
                .map(entry -> entry.getKey().watch(kind + " " + name, entry.getValue()))
                .toArray(Watcher[]::new);
        filtersRows = watchers.length > 0
                || requiredTransients.length + excludedTransients.length + anyWithTransients.length > 0;
        requiresNothing = required.isEmpty() && alternatives.isEmpty();
        namesTransients = all.stream().anyMatch(Component::isTransient);
        all.stream().filter(component -> grants.allow(component, Grants.ARRAYS)).forEach(pinned::add);
        pinned.forEach(Component::pin);
    }

    private static int flags(Term.Kind kind) {
        return Grants.NAMED
                | (kind.reads() ? Grants.READ : 0)
                | (kind.writes() ? Grants.WRITE : 0)
                | (kind == Term.Kind.ARRAYS ? Grants.ARRAYS : 0);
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
            if (!grants.allow(component, Grants.ARRAYS)) {
                continue;
            }
            if (!grants.allow(component, Grants.READ)) {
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

    private static Component[] transients(Stream<Component> components) {
        return components.filter(Component::isTransient).toArray(Component[]::new);
    }

    private static BitSet ids(Stream<Component> components) {
        BitSet ids = new BitSet();
        components.filter(component -> !component.isTransient()).forEach(component -> ids.set(component.id()));
        return ids;
    }

    /** Returns the start of a sentence about this plan. */
    public String subject() {
        return subject;
    }

    public Grants grants() {
        return grants;
    }

    public boolean writesVersioned() {
        return Stream.of(named).anyMatch(c -> c.isVersioned() && grants.allow(c, Grants.WRITE));
    }

    /** Returns the message for a component that was touched without being declared. */
    public String undeclared(Component component, boolean writing) {
        String verb = writing ? "writes" : "reads";
        return "%s %s %s without having declared it. Add .%2$s(%3$s.class), or .%s(%3$s.class) if it is optional, a singleton or on other entities."
                .formatted(subject, verb, component, writing ? "mayWrite" : "mayRead");
    }

    /** Counts what this plan wrote during its run as seen by it. */
    public void ignoreOwnWrites(boolean midWrite) {
        for (Watcher watcher : watchers) {
            if (grants.allow(watcher.component(), Grants.WRITE)) {
                watcher.component().harvest(midWrite);
                watcher.clear();
            }
        }
    }

    public void close() {
        for (Watcher watcher : watchers) {
            watcher.component().unwatch(watcher);
        }
        pinned.forEach(Component::unpin);
    }

    /**
     * Counts a run over so many rows against each component that it sweeps.
     *
     * @param body stands for the code that runs
     * @return whether that code is yet to be {@linkplain #noteCallers noted}
     */
    public boolean countRun(int rows, Object body) {
        for (Traffic traffic : swept) {
            traffic.queries++;
            traffic.rowsScanned += rows;
        }
        boolean unknown = false;
        for (int i = 0; i < fat.length && registry.notesSweeps(); i++) {
            Sweep sweep = fat[i].sweepOf(body);
            sweep.rows += rows;
            unknown |= sweep.callers == null;
        }
        return unknown;
    }

    /** Notes who is taking a column now. Any worker. */
    void noteCallers(Object body) {
        List<Sweep.Caller> callers = Callers.find();
        for (Traffic traffic : fat) {
            traffic.sweepOf(body).callers = callers;
        }
    }

    /** Counts a system's time against each component that it may read or write. */
    public void charge(long nanos) {
        for (Component component : named) {
            if (grants.allow(component, Grants.READ)) {
                component.traffic().nanos += nanos;
            }
        }
    }
}
