package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import khora.api.ecs.Block;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.QueryBuilder;
import khora.api.ecs.World;
import khora.ecs.Model.ModelEntity;
import khora.ecs.Model.Watch;
import khora.ecs.TestComponents.Everything;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Glow;
import khora.ecs.TestComponents.Health;
import khora.ecs.TestComponents.Hit;
import khora.ecs.TestComponents.Likes;
import khora.ecs.TestComponents.Needs;
import khora.ecs.TestComponents.Party;
import khora.ecs.TestComponents.Position;
import khora.ecs.TestComponents.Score;
import khora.ecs.TestComponents.Target;
import khora.ecs.TestComponents.Velocity;
import khora.ecs.TestComponents.Venom;
import khora.ecs.storage.Invariants;

/** A world under test, with its queries and readers, and a {@link Model} that is kept in step with it. */
final class WorldUnderTest implements AutoCloseable {
    static final List<Class<? extends Record>> TYPES = List.of(
            Position.class,
            Velocity.class,
            Health.class,
            Frozen.class,
            Target.class,
            Glow.class,
            Venom.class,
            Party.class,
            Everything.class);

    static final List<Class<? extends Record>> RELATIONS = List.of(Likes.class, Needs.class);

    /** A query's terms, and what they should mean. */
    record Filter(UnaryOperator<QueryBuilder> terms, Predicate<ModelEntity> meaning) {}

    static final List<Filter> FILTERS = List.of(
            new Filter(q -> q.writes(Position.class), t -> t.enabled && has(t, Position.class)),
            new Filter(
                    q -> q.with(Position.class, Velocity.class)
                            .without(Frozen.class)
                            .mayRead(Health.class, Glow.class),
                    t -> t.enabled && has(t, Position.class) && has(t, Velocity.class) && !has(t, Frozen.class)),
            new Filter(
                    q -> q.anyOf(Health.class, Target.class).includeDisabled(),
                    t -> has(t, Health.class) || has(t, Target.class)),
            new Filter(q -> q.reads(Glow.class), t -> t.enabled && has(t, Glow.class)),
            new Filter(
                    q -> q.anyOf(Glow.class, Frozen.class).without(Velocity.class),
                    t -> t.enabled && (has(t, Glow.class) || has(t, Frozen.class)) && !has(t, Velocity.class)),
            new Filter(
                    q -> q.with(Velocity.class).without(Glow.class),
                    t -> t.enabled && has(t, Velocity.class) && !has(t, Glow.class)),
            new Filter(
                    q -> q.with(Venom.class).without(Glow.class),
                    t -> t.enabled && has(t, Venom.class) && !has(t, Glow.class)),
            new Filter(QueryBuilder::includeDisabled, _ -> true));

    final World world;
    final List<Query> queries;
    final Map<Watch, Query> watches = new HashMap<>();
    final List<EventReader<Hit, HitColumn>> readers;
    private final Query likers;
    Model model;

    WorldUnderTest(Model model, boolean grouped) {
        this.model = model;
        world = Worlds.builder()
                .packing(2, 1, 64)
                .onError(error -> {
                    throw new AssertionError(error);
                })
                .build();
        if (grouped) {
            world.group(Velocity.class, Position.class);
        }
        queries = FILTERS.stream()
                .map(filter -> filter.terms().apply(world.query()).build())
                .toList();
        for (Watch watch : Model.WATCHES) {
            QueryBuilder query = world.query().named(watch.name());
            watches.put(
                    watch,
                    (watch.seesWrites() ? query.changed(watch.component()) : query.added(watch.component())).build());
        }
        likers = world.query()
                .linked(Likes.class)
                .unlinked(Needs.class)
                .includeDisabled()
                .build();
        readers = List.of(world.reader("first", HitColumn.TYPE), world.reader("second", HitColumn.TYPE));
    }

    private static boolean has(ModelEntity thing, Class<?> component) {
        return thing.components.containsKey(component);
    }

    void check() {
        Invariants.check(world);
        assertThat(world.entityCount()).isEqualTo(model.things.size());
        assertThat(world.step()).isEqualTo(model.step);
        assertThat(world.hasSingleton(Score.class) ? Optional.of(world.singleton(Score.class)) : Optional.empty())
                .isEqualTo(model.score);
        model.things.forEach(this::check);
        for (int i = 0; i < FILTERS.size(); i++) {
            List<Long> expected = model.matching(FILTERS.get(i).meaning());
            assertSameIds(TestComponents.visit(queries.get(i)), expected);
            assertThat(queries.get(i).count()).isEqualTo(expected.size());
            assertThat(model.things.keySet().stream()
                            .filter(queries.get(i)::matches)
                            .toList())
                    .isEqualTo(expected);
        }
        checkLinks(LikesColumn.TYPE);
        checkLinks(NeedsColumn.TYPE);
        assertSameIds(
                TestComponents.visit(likers),
                sourcesOf(Likes.class).stream()
                        .filter(id -> !sourcesOf(Needs.class).contains(id))
                        .toList());
        queries.get(1).forEach(this::checkOptionalColumns);
    }

    private List<Long> sourcesOf(Class<?> relation) {
        return model.links.keySet().stream()
                .filter(link -> link.relation() == relation)
                .map(Model.Link::source)
                .distinct()
                .toList();
    }

    /** Each entity's links, in both directions, must come in the model's order. */
    private void checkLinks(ComponentType<?, ? extends Column<?>> type) {
        Links<?> links = world.links(type);
        List<Model.Link> expected = model.links.keySet().stream()
                .filter(link -> link.relation() == type.recordClass())
                .toList();
        List<Model.Link> bySource = new ArrayList<>();
        List<Model.Link> byTarget = new ArrayList<>();
        for (long id : new TreeSet<>(model.things.keySet())) {
            for (int link = links.firstFrom(id); link != Links.NONE; link = links.nextFrom(link)) {
                bySource.add(new Model.Link(type.recordClass(), id, links.target(link)));
                assertThat(links.read().get(link)).isEqualTo(model.links.get(bySource.getLast()));
            }
            for (int link = links.firstTo(id); link != Links.NONE; link = links.nextTo(link)) {
                byTarget.add(new Model.Link(type.recordClass(), links.source(link), id));
            }
        }
        assertThat(bySource)
                .isEqualTo(expected.stream()
                        .sorted(Comparator.comparingLong(Model.Link::source))
                        .toList());
        assertThat(byTarget)
                .isEqualTo(expected.stream()
                        .sorted(Comparator.comparingLong(Model.Link::target))
                        .toList());
    }

    static void assertSameIds(List<Long> actual, List<Long> expected) {
        assertThat(actual.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }

    private void check(long id, ModelEntity thing) {
        Map<Class<?>, Record> actual = new HashMap<>();
        TYPES.stream().filter(type -> world.has(id, type)).forEach(type -> actual.put(type, world.get(id, type)));
        List<Object> found = List.of(
                actual,
                world.name(id),
                byEntity(id),
                world.isEnabled(id),
                world.parent(id),
                world.children(new Entity(id)).stream().map(Entity::id).toList());
        List<Object> expected = List.of(
                thing.components,
                thing.name,
                Stream.of(Position.class, Venom.class)
                        .map(thing.components::get)
                        .toList(),
                thing.enabled,
                thing.parent,
                thing.children);
        if (!found.equals(expected)) {
            throw new AssertionError(new Entity(id) + " is " + found + " and should be " + expected);
        }
    }

    private List<Record> byEntity(long id) {
        PositionColumn.ByEntity positions = world.byEntity(PositionColumn.BY_ENTITY);
        VenomColumn.ByEntity venoms = world.byEntity(VenomColumn.BY_ENTITY);
        return Arrays.asList(positions.has(id) ? positions.get(id) : null, venoms.has(id) ? venoms.get(id) : null);
    }

    private void checkOptionalColumns(Block block) {
        for (int row = block.start(); row < block.end(); row++) {
            Map<Class<?>, Record> expected = model.things.get(block.entity(row)).components;
            Health health =
                    block.has(HealthColumn.TYPE) ? block.read(HealthColumn.TYPE).get(row) : null;
            Glow glow = block.has(GlowColumn.TYPE) ? block.read(GlowColumn.TYPE).get(row) : null;
            if (!Objects.equals(health, expected.get(Health.class))
                    || !Objects.equals(glow, expected.get(Glow.class))) {
                throw new AssertionError("The optional columns of " + new Entity(block.entity(row)) + " are wrong");
            }
        }
    }

    @Override
    public void close() {
        world.close();
    }
}
