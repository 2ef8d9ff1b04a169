package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import khora.api.ecs.Entity;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Glow;
import khora.ecs.TestComponents.Hit;
import khora.ecs.TestComponents.Needs;
import khora.ecs.TestComponents.Position;
import khora.ecs.TestComponents.Score;
import khora.ecs.TestComponents.Venom;

/** A world as naive maps: what the real one must agree with. */
final class Model {
    static final class ModelEntity {
        final Map<Class<?>, Record> components = new HashMap<>();
        final List<Long> children = new ArrayList<>();

        /** The watchers that have yet to see a change on this entity. */
        final Set<Watch> pending = new HashSet<>();

        boolean enabled = true;
        String name = "";
        long parent = Entity.NO_ID;

        ModelEntity copy() {
            ModelEntity copy = new ModelEntity();
            copy.components.putAll(components);
            copy.children.addAll(children);
            copy.pending.addAll(pending);
            copy.enabled = enabled;
            copy.name = name;
            copy.parent = parent;
            return copy;
        }
    }

    record Link(Class<?> relation, long source, long target) {}

    /** A query with a change filter. */
    record Watch(String name, Class<? extends Record> component, boolean seesWrites) {}

    static final List<Watch> WATCHES = List.of(
            new Watch("often", Position.class, true),
            new Watch("seldom", Position.class, true),
            new Watch("new", Position.class, false),
            new Watch("glow", Glow.class, true),
            new Watch("venom", Venom.class, true),
            new Watch("frozen", Frozen.class, false));

    final Map<Long, ModelEntity> things = new LinkedHashMap<>();

    /** In the order in which they were made. */
    final Map<Link, Record> links = new LinkedHashMap<>();

    final List<List<Hit>> unread = List.of(new ArrayList<>(), new ArrayList<>());
    Optional<Score> score = Optional.empty();
    long step;

    Model copy() {
        Model copy = new Model();
        things.forEach((id, thing) -> copy.things.put(id, thing.copy()));
        for (int reader = 0; reader < unread.size(); reader++) {
            copy.unread.get(reader).addAll(unread.get(reader));
        }
        copy.links.putAll(links);
        copy.score = score;
        copy.step = step;
        return copy;
    }

    void spawn(long id, Collection<Record> values) {
        assertThat(things.put(id, new ModelEntity())).as("the id %d is new", id).isNull();
        values.forEach(value -> put(id, value));
    }

    void put(long id, Record value) {
        ModelEntity thing = things.get(id);
        boolean gained = thing.components.put(value.getClass(), value) == null;
        WATCHES.stream()
                .filter(watch -> watch.component() == value.getClass() && (gained || watch.seesWrites()))
                .forEach(thing.pending::add);
    }

    boolean remove(long id, Class<?> component) {
        things.get(id).pending.removeIf(watch -> watch.component() == component);
        return things.get(id).components.remove(component) != null;
    }

    boolean despawn(long id) {
        if (!things.containsKey(id)) {
            return false;
        }
        despawnTree(id);
        List<Link> broken = links.keySet().stream()
                .filter(link -> !things.containsKey(link.source()) || !things.containsKey(link.target()))
                .toList();
        broken.forEach(links::remove);
        broken.stream().filter(link -> link.relation() == Needs.class).forEach(link -> despawn(link.source()));
        return true;
    }

    private void despawnTree(long id) {
        List.copyOf(things.get(id).children).forEach(this::despawnTree);
        setParent(id, Entity.NO_ID);
        things.remove(id);
    }

    void link(long source, long target, Record value) {
        links.put(new Link(value.getClass(), source, target), value);
    }

    List<Link> linksFrom(long source) {
        return links.keySet().stream().filter(link -> link.source() == source).toList();
    }

    boolean isAncestorOrSelf(long ancestor, long id) {
        return id != Entity.NO_ID && (id == ancestor || isAncestorOrSelf(ancestor, things.get(id).parent));
    }

    void setParent(long child, long parent) {
        ModelEntity thing = things.get(child);
        if (thing.parent == parent) {
            return;
        }
        if (thing.parent != Entity.NO_ID) {
            things.get(thing.parent).children.remove((Long) child);
        }
        thing.parent = parent;
        if (parent != Entity.NO_ID) {
            things.get(parent).children.add(child);
        }
    }

    List<Long> matching(Predicate<ModelEntity> condition) {
        return things.keySet().stream()
                .filter(id -> condition.test(things.get(id)))
                .toList();
    }

    /** Returns what a watcher's run visits, and counts everything as seen. */
    List<Long> observe(Watch watch) {
        List<Long> changed = matching(thing -> thing.enabled && thing.pending.contains(watch));
        things.values().forEach(thing -> thing.pending.remove(watch));
        return changed;
    }
}
