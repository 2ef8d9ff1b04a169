package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import khora.api.ecs.Commands;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.PendingSave;
import khora.ecs.Model.Watch;
import khora.ecs.TestComponents.Glow;
import khora.ecs.TestComponents.Hit;
import khora.ecs.TestComponents.Likes;
import khora.ecs.TestComponents.Needs;
import khora.ecs.TestComponents.Score;
import khora.ecs.TestComponents.Target;
import khora.ecs.TestComponents.Venom;
import khora.ecs.access.ContextScope;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.Invariants;
import khora.ecs.storage.LayoutConversion;

/** Does each operation to a {@link WorldUnderTest}'s world and to its model. The details come from a seed. */
final class OperationRunner implements AutoCloseable {
    enum Operation {
        SPAWN,
        SPAWN_BATCH,
        CLONE,
        CLONE_TREE,
        COPY_IN,
        LINK,
        UNLINK,
        NAME,
        WRITE_BY_ENTITY,
        DESPAWN,
        ADD,
        REMOVE,
        SET,
        ENABLE,
        SET_PARENT,
        ADD_TO_ALL,
        REMOVE_FROM_ALL,
        DESPAWN_ALL,
        WRITE_IN_LOOP,
        COMMANDS,
        SORT,
        OBSERVE,
        SEND,
        RECEIVE,
        SINGLETON,
        STEP,
        SNAPSHOT,
        RESTORE,
        SAVE_AND_LOAD,
        COPY_AHEAD,
        SAVE_IN_BACKGROUND,
        PACK,
        RELAYOUT
    }

    private final boolean grouped;
    private final boolean adapts;
    private final int batchSize;
    private final List<Long> everSeen = new ArrayList<>();
    private Random random = new Random(0);
    private final Snapshot[] snapshots = new Snapshot[3];
    private final Model[] modelsAtSnapshots = new Model[snapshots.length];
    private World world;
    private Model model;

    WorldUnderTest subject;

    /** A runner that adapts also packs and changes layouts, which must make no difference. */
    OperationRunner(boolean grouped, boolean adapts, int batchSize) {
        this.grouped = grouped;
        this.adapts = adapts;
        this.batchSize = batchSize;
        use(new WorldUnderTest(new Model(), grouped));
    }

    private void use(WorldUnderTest next) {
        subject = next;
        world = next.world;
        model = next.model;
    }

    void play(Operation operation, long seed) throws IOException {
        random = new Random(seed);
        switch (operation) {
            case SPAWN -> IntStream.range(0, 4).forEach(_ -> spawn());
            case SPAWN_BATCH -> spawnBatch();
            case CLONE -> anyAlive(this::cloneOf);
            case CLONE_TREE -> anyAlive(this::cloneTree);
            case COPY_IN -> copyIn();
            case LINK ->
                IntStream.range(0, 6).forEach(_ -> anyAlive(source -> anyAlive(target -> link(source, target))));
            case UNLINK -> unlink();
            case NAME ->
                anyAlive(id -> {
                    model.things.get(id).name = pick(List.of("", "boss", "é"));
                    world.setName(new Entity(id), model.things.get(id).name);
                });
            case WRITE_BY_ENTITY -> anyAlive(this::writeByEntity);
            case DESPAWN -> {
                long id = anyId();
                assertThat(world.despawn(id)).isEqualTo(model.despawn(id));
            }
            case ADD ->
                anyAlive(id -> {
                    Record value = value(pick(WorldUnderTest.TYPES));
                    world.add(id, value);
                    model.put(id, value);
                });
            case REMOVE ->
                anyAlive(id -> {
                    Class<? extends Record> type = pick(WorldUnderTest.TYPES);
                    assertThat(world.remove(id, type)).isEqualTo(model.remove(id, type));
                });
            case SET ->
                anyAlive(id -> WorldUnderTest.TYPES.stream()
                        .filter(type -> world.has(id, type) && random.nextBoolean())
                        .forEach(type -> {
                            Record value = value(type);
                            world.set(id, value);
                            model.put(id, value);
                        }));
            case ENABLE ->
                anyAlive(id -> {
                    model.things.get(id).enabled = random.nextBoolean();
                    world.setEnabled(id, model.things.get(id).enabled);
                });
            case SET_PARENT -> anyAlive(child -> anyAlive(parent -> setParent(child, parent)));
            case ADD_TO_ALL, REMOVE_FROM_ALL, DESPAWN_ALL -> editAll(operation);
            case WRITE_IN_LOOP -> writeInLoop();
            case COMMANDS -> commands();
            case SORT -> sort();
            case OBSERVE -> {
                Watch watch = pick(Model.WATCHES);
                WorldUnderTest.assertSameIds(TestComponents.visit(subject.watches.get(watch)), model.observe(watch));
            }
            case SEND ->
                IntStream.range(0, random.nextInt(30)).forEach(n -> {
                    Hit hit = new Hit(new Entity(anyId()), n);
                    world.send(hit);
                    model.unread.forEach(list -> list.add(hit));
                });
            case RECEIVE -> {
                int reader = random.nextInt(2);
                assertThat(TestComponents.drain(subject.readers.get(reader))).isEqualTo(model.unread.get(reader));
                model.unread.get(reader).clear();
            }
            case SINGLETON -> {
                model.score = random.nextInt(3) == 0 ? Optional.empty() : Optional.of(new Score(random.nextLong()));
                model.score.ifPresentOrElse(world::setSingleton, () -> world.removeSingleton(Score.class));
            }
            case STEP -> {
                world.advanceStep();
                model.step++;
            }
            case SNAPSHOT -> snapshot();
            case RESTORE -> restore();
            case SAVE_AND_LOAD -> saveAndLoad();
            case COPY_AHEAD -> ((HostedWorld) world).copyAhead(random.nextBoolean() ? 0 : Long.MAX_VALUE);
            case SAVE_IN_BACKGROUND -> saveInBackground();
            case PACK, RELAYOUT -> adapt(operation);
        }
        if (adapts) {
            world.maintain();
        }
        everSeen.stream()
                .filter(id -> !model.things.containsKey(id))
                .forEach(id -> assertThat(world.isAlive(id)).isFalse());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private long anyId() {
        return everSeen.isEmpty() ? Entity.NO_ID : pick(everSeen);
    }

    private void anyAlive(LongConsumer action) {
        if (!model.things.isEmpty()) {
            action.accept(pick(List.copyOf(model.things.keySet())));
        }
    }

    private Record value(Class<?> type) {
        return RandomValues.of(type, random, new Entity(anyId()));
    }

    private List<Record> values() {
        return WorldUnderTest.TYPES.stream()
                .filter(_ -> random.nextBoolean())
                .map(this::value)
                .toList();
    }

    private void spawned(long id, Collection<Record> values) {
        model.spawn(id, values);
        if (everSeen.size() < 300) {
            everSeen.add(id);
        }
    }

    private void spawn() {
        List<Record> values = values();
        Record[] array = values.toArray(Record[]::new);
        spawned(random.nextBoolean() ? world.spawn(array).id() : world.spawn(world.template(array)), values);
    }

    private void spawnBatch() {
        List<Record> values = values();
        int count = model.things.size() > 2 * batchSize ? 0 : batchSize - random.nextInt(8);
        world.spawn(world.template(values.toArray(Record[]::new)), count, block -> {
            for (int row = block.start(); row < block.end(); row++) {
                spawned(block.entity(row), values);
            }
        });
    }

    private void cloneOf(long original) {
        long id = world.clone(original);
        Model.ModelEntity thing = model.things.get(original);
        spawnedLike(id, thing, LongUnaryOperator.identity());
        model.setParent(id, thing.parent);
        model.linksFrom(original).forEach(link -> model.link(id, link.target(), model.links.get(link)));
    }

    private void spawnedLike(long id, Model.ModelEntity original, LongUnaryOperator mapping) {
        spawned(
                id,
                original.components.values().stream()
                        .map(value -> RandomValues.mapped(value, mapping))
                        .toList());
        model.things.get(id).enabled = original.enabled;
        model.things.get(id).name = original.name;
    }

    private void cloneTree(long root) {
        Map<Long, Long> clones = new LinkedHashMap<>();
        Deque<Long> waiting = new ArrayDeque<>(
                List.of(world.cloneWithChildren(new Entity(root)).id()));
        List<Long> originals = new ArrayList<>(List.of(root));
        for (int i = 0; i < originals.size(); i++) {
            clones.put(originals.get(i), waiting.element());
            originals.addAll(model.things.get(originals.get(i)).children);
            world.children(new Entity(waiting.remove())).forEach(child -> waiting.add(child.id()));
        }
        copied(model.copy(), clones, id -> clones.getOrDefault(id, id));
    }

    /** Copies a few entities out into a new world, and all of that back. */
    private void copyIn() {
        anyAlive(root -> {
            try (World other = Worlds.create()) {
                Map<Entity, Entity> out = other.copyFrom(world, List.of(new Entity(root)));
                Invariants.check(other);
                Map<Entity, Entity> back = world.copyFrom(other);
                Map<Long, Long> originals = new HashMap<>();
                out.forEach((original, copy) -> originals.put(copy.id(), original.id()));
                Map<Long, Long> copies = new LinkedHashMap<>();
                back.forEach((between, copy) -> copies.put(originals.get(between.id()), copy.id()));
                copied(model.copy(), copies, id -> copies.getOrDefault(id, Entity.NO_ID));
            }
        });
    }

    private void copied(Model before, Map<Long, Long> copies, LongUnaryOperator mapping) {
        copies.forEach((original, copy) -> spawnedLike(copy, before.things.get(original), mapping));
        copies.forEach((original, copy) -> {
            Model.ModelEntity thing = before.things.get(original);
            thing.children.forEach(child -> model.setParent(copies.get(child), copy));
            if (!copies.containsKey(thing.parent)) {
                model.setParent(copy, mapping.applyAsLong(thing.parent));
            }
            before.linksFrom(original).stream()
                    .filter(link -> mapping.applyAsLong(link.target()) != Entity.NO_ID)
                    .forEach(link -> model.link(copy, mapping.applyAsLong(link.target()), before.links.get(link)));
        });
    }

    /** Few links despawn their sources, or the worlds would stay tiny. */
    private void link(long source, long target) {
        Record value = value(random.nextInt(4) == 0 ? Needs.class : Likes.class);
        if (random.nextBoolean()) {
            world.link(source, target, value);
        } else {
            world.commands().link(source, target, value);
            world.flush();
        }
        model.link(source, target, value);
    }

    private void unlink() {
        if (!model.links.isEmpty()) {
            Model.Link link = pick(List.copyOf(model.links.keySet()));
            Class<? extends Record> relation = pick(WorldUnderTest.RELATIONS);
            assertThat(world.unlink(link.source(), link.target(), relation))
                    .isEqualTo(model.links.remove(new Model.Link(relation, link.source(), link.target())) != null);
        }
    }

    private void writeByEntity(long id) {
        VenomColumn.ByEntity venoms = world.byEntity(VenomColumn.BY_ENTITY);
        if (venoms.has(id)) {
            Venom before = (Venom) model.things.get(id).components.get(Venom.class);
            venoms.doses(id, venoms.doses(id) + 1);
            model.put(id, new Venom(before.doses() + 1, before.by()));
        }
        Links<LikesColumn> likes = world.links(LikesColumn.TYPE);
        for (int link = likes.firstFrom(id); link != Links.NONE; link = likes.nextFrom(link)) {
            likes.write().set(link, 7, "written");
            model.link(id, likes.target(link), new Likes(7, "written"));
        }
    }

    private void setParent(long child, long parent) {
        if (random.nextInt(5) == 0) {
            world.setParent(child, Entity.NO_ID);
            model.setParent(child, Entity.NO_ID);
        } else if (model.isAncestorOrSelf(child, parent)) {
            assertThatThrownBy(() -> world.setParent(child, parent)).hasMessageContaining("cycle");
        } else {
            world.setParent(child, parent);
            model.setParent(child, parent);
        }
    }

    private void editAll(Operation operation) {
        int filter = random.nextInt(WorldUnderTest.FILTERS.size() - (operation == Operation.DESPAWN_ALL ? 1 : 0));
        Query query = subject.queries.get(filter);
        List<Long> ids = model.matching(WorldUnderTest.FILTERS.get(filter).meaning());
        Class<? extends Record> type = pick(WorldUnderTest.TYPES);
        if (operation == Operation.ADD_TO_ALL) {
            Record value = value(type);
            query.addToAll(value);
            ids.forEach(id -> model.put(id, value));
        } else if (operation == Operation.REMOVE_FROM_ALL) {
            query.removeFromAll(type);
            ids.forEach(id -> model.remove(id, type));
        } else {
            query.despawnAll();
            ids.forEach(model::despawn);
        }
    }

    private void writeInLoop() {
        int oneIn = 1 + random.nextInt(3);
        subject.queries.getFirst().forEach(block -> {
            PositionColumn positions = block.write(PositionColumn.TYPE);
            for (int row = block.start(); row < block.end(); row++) {
                if (random.nextInt(oneIn) == 0) {
                    positions.y(row, positions.y(row) + 1);
                    model.put(block.entity(row), positions.get(row));
                }
            }
        });
    }

    /** Queues a spawn that a live entity points at, and some changes that may find their entity dead. */
    private void commands() {
        long holder = world.spawn().id();
        spawned(holder, List.of());
        List<Record> values = values();
        Commands commands = world.commands();
        long provisional = commands.spawn(values.toArray(Record[]::new));
        commands.add(holder, TargetColumn.TYPE).entity(0, provisional);
        commands.send(new Hit(new Entity(provisional), 7));
        List<Runnable> effects = new ArrayList<>();
        int[] skipped = {0};
        for (int i = 0; i < 6; i++) {
            long id = anyId();
            if (id != holder
                    && world.isAlive(id) == model.things.containsKey(id)
                    && (model.things.containsKey(id) || random.nextBoolean())) {
                Runnable effect = queueChange(commands, id);
                // A dead id could come back only as the new entity's, and ids never do.
                effects.add(() -> {
                    if (model.things.containsKey(id)) {
                        effect.run();
                    } else {
                        skipped[0]++;
                    }
                });
            }
        }
        long skippedBefore = world.skippedCommands();
        world.flush();
        Target target = world.get(holder, Target.class);
        spawned(target.entity().id(), values);
        model.put(holder, target);
        model.unread.forEach(list -> list.add(new Hit(target.entity(), 7)));
        effects.forEach(Runnable::run);
        assertThat(world.skippedCommands() - skippedBefore).isEqualTo(skipped[0]);
    }

    private Runnable queueChange(Commands commands, long id) {
        Class<? extends Record> type = pick(WorldUnderTest.TYPES);
        Record value = value(type);
        return switch (random.nextInt(4)) {
            case 0 -> {
                commands.despawn(id);
                yield () -> model.despawn(id);
            }
            case 1 -> {
                commands.remove(id, type);
                yield () -> model.remove(id, type);
            }
            case 2 -> {
                commands.setEnabled(id, false);
                yield () -> model.things.get(id).enabled = false;
            }
            default -> {
                commands.add(id, value);
                yield () -> model.put(id, value);
            }
        };
    }

    private void sort() {
        subject.queries.getFirst().sort((block, keys) -> {
            for (int row = block.start(); row < block.end(); row++) {
                keys[row] = ((int) block.read(PositionColumn.TYPE).x(row)) * 100_003 + (int) block.entity(row) % 7;
            }
        });
    }

    private void snapshot() {
        int slot = random.nextInt(snapshots.length);
        if (snapshots[slot] == null) {
            snapshots[slot] = world.snapshot();
        } else {
            world.snapshot(snapshots[slot]);
        }
        modelsAtSnapshots[slot] = model.copy();
    }

    /** Ids from the abandoned future will be handed out again, so they are forgotten. */
    private void restore() {
        int slot = random.nextInt(snapshots.length);
        if (snapshots[slot] != null) {
            world.restore(snapshots[slot]);
            model = subject.model = modelsAtSnapshots[slot].copy();
            everSeen.retainAll(model.things.keySet());
        }
    }

    /** A copy that is kept from save to save must give the bytes of a direct save, although the world moves on. */
    private void saveInBackground() throws IOException {
        Path file = Files.createTempFile("model", ".sav");
        try {
            world.save(file);
            byte[] direct = Files.readAllBytes(file);
            PendingSave pending = ((HostedWorld) world).draftSave(file);
            writeInLoop();
            spawn();
            Files.delete(file);
            pending.write();
            assertThat(Arrays.mismatch(Files.readAllBytes(file), direct)).isEqualTo(-1);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private void saveAndLoad() throws IOException {
        Path file = Files.createTempFile("model", ".sav");
        try {
            world.save(file);
            long hash = world.stateHash();
            if (random.nextBoolean()) {
                subject.close();
                use(new WorldUnderTest(model, grouped));
                Arrays.fill(snapshots, null);
            }
            world.load(file);
            List.copyOf(model.things.keySet()).forEach(id -> model.remove(id, Glow.class));
            assertThat(world.stateHash()).isEqualTo(hash);
        } finally {
            Files.delete(file);
        }
    }

    private void adapt(Operation operation) {
        if (adapts && operation == Operation.PACK) {
            world.pack();
        } else if (adapts && random.nextBoolean()) {
            Component component = ((ContextScope) world)
                    .context()
                    .parts()
                    .store()
                    .components()
                    .of(random.nextInt(8) == 0 ? Likes.class : pick(WorldUnderTest.TYPES));
            ArrayLayout shape = new ArrayLayout(
                    component.schema(), pick(List.of(Layout.FIELDS, Layout.ROWS, Layout.SPLIT)), random.nextInt(4));
            if (random.nextInt(4) == 0) {
                component.layoutState().prepareForFilters();
            }
            // Left unfinished, so that the next operations meet pages in several layouts.
            new LayoutConversion(component, shape).advance(random::nextBoolean);
        } else if (adapts) {
            world.setLayout(pick(WorldUnderTest.TYPES), pick(List.of(Layout.values())));
        }
    }

    @Override
    public void close() {
        subject.close();
    }
}
