package khora.ecs.swap;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.generated.Binding;
import khora.api.spi.TypeSwap;
import khora.ecs.access.WorldParts;
import khora.ecs.flow.FlowRegistry;
import khora.ecs.state.ColumnImage;
import khora.ecs.state.WorldState;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.Domain;
import khora.ecs.storage.SchemaMigration;
import org.jspecify.annotations.Nullable;

/**
 * Takes one bundle's classes out of a world and puts another's in. Components are matched by their stable names, and
 * their data is migrated. It keeps a backup of whatever it changes, so that a failed swap can be undone.
 */
public final class TypeSwapper implements TypeSwap {
    private record Before(
            Component component, @Nullable Binding<?, ?> binding, ArrayLayout arrayLayout, Domain domain) {}

    private final ComponentRegistry components;
    private final CodecRegistry codecs;
    private final Consumer<RuntimeException> errors;
    private final WorldState state;
    private final Predicate<Class<?>> leaving;
    private final Predicate<Class<?>> arriving;
    private final List<Binding<?, ?>> arrivals;
    private final FlowRegistry flows;
    private final List<Before> befores = new ArrayList<>();
    private final SwapBackup backup;

    /** What gives snapshots back the objects that were replaced, and the fields that a restore by the arriving code has converted. */
    private final List<Runnable> snapshotReverts = new ArrayList<>();

    private Runnable restoreCodecs = () -> {};
    private Runnable restoreViews = () -> {};

    public TypeSwapper(
            WorldParts parts,
            WorldState state,
            Predicate<Class<?>> leaving,
            Predicate<Class<?>> arriving,
            List<Class<?>> types,
            FlowRegistry flows) {
        this.backup = new SwapBackup(parts.store(), parts.entities().relations());
        this.components = parts.store().components();
        this.codecs = parts.store().codecs();
        this.errors = parts.errors();
        this.state = state;
        this.leaving = leaving;
        this.arriving = arriving;
        this.flows = flows;
        arrivals = types.stream().<Binding<?, ?>>map(Binding::of).toList();
        arrivals.forEach(this::requireFit);
    }

    private void requireFit(Binding<?, ?> arrival) {
        Component there = components.named(arrival.schema().name());
        if (there != null && there.isInUse() && isFree(there)) {
            try {
                var _ = new SchemaMigration(there.schema(), arrival, codecs);
            } catch (IOException e) {
                throw new IllegalArgumentException("its data would be lost: " + e.getMessage(), e);
            }
        }
    }

    private boolean isFree(Component component) {
        return component.isDormant() || isOf(component, leaving);
    }

    static boolean isOf(Component component, Predicate<Class<?>> classes) {
        return !component.isDormant() && classes.test(component.binding().recordClass());
    }

    @Override
    public void release() {
        List<Component> gone = Stream.of(components.all())
                .filter(component -> isOf(component, leaving))
                .toList();
        Set<ColumnData> columns = Collections.newSetFromMap(new IdentityHashMap<>());
        gone.forEach(component -> component.forEachColumn(columns::add));
        ObjectEvictor evictor = new ObjectEvictor(codecs, leaving, this::codecFailed);
        List<ColumnImage> images = snapshotColumnsOf(leaving);
        images.removeIf(image -> evictor.evictedFields(image.values()).length == 0);
        columns.forEach(column -> evictor.encode(column, column.capacity()));
        images.forEach(image -> evictor.encode(image.values(), image.rows()));

        for (Component component : components.all()) {
            boolean awaited = component.isDormant()
                    && arrivals.stream()
                            .anyMatch(arrival -> arrival.schema()
                                    .name()
                                    .equals(component.schema().name()));
            if (isOf(component, leaving) || (awaited && component != components.disabled())) {
                remember(component, evictor);
            }
        }
        columns.forEach(column -> evictor.replace(column, column.capacity()));
        for (ColumnImage image : images) {
            ColumnData values = image.values();
            ColumnData before = values.copy();
            snapshotReverts.add(() -> values.copyRows(before, 0, 0, before.capacity()));
            evictor.replace(values, image.rows());
            image.objectsReplaced();
        }
        state.forEachSnapshotColumn(image -> {
            if (isFree(image.component())) {
                snapshotReverts.add(image.checkpoint());
            }
        });
        for (Component component : gone) {
            component.decodedFields = component.schema().fields().stream()
                    .filter(codecs::staysInSwaps)
                    .collect(toSet());
            components.unbind(component);
        }
        restoreViews = flows.forget(leaving);
        restoreCodecs = codecs.withdraw(leaving);
    }

    /** A swap can be refused and leave the old version running. A removal cannot, so it loses the object and says so. */
    private void codecFailed(String problem) {
        if (!arrivals.isEmpty()) {
            throw new IllegalArgumentException("its data would be lost: " + problem);
        }
        errors.accept(new IllegalStateException(problem + ". Its plugin is being removed, so the field is now null."));
    }

    private List<ColumnImage> snapshotColumnsOf(Predicate<Class<?>> classes) {
        List<ColumnImage> images = new ArrayList<>();
        state.forEachSnapshotColumn(image -> {
            if (isOf(image.component(), classes) && image.values().arrayLayout().hasObjects()) {
                images.add(image);
            }
        });
        return images;
    }

    private void remember(Component component, ObjectEvictor evictor) {
        backup.add(component, evictor);
        befores.add(new Before(
                component,
                component.isDormant() ? null : component.binding(),
                component.arrayLayout(),
                component.domain()));
    }

    @Override
    public void admit() {
        admit(_ -> true);
    }

    /** Binds the arriving classes. Those of plugins have their objects saved as null if there is no codec. */
    void admit(Predicate<Class<?>> ofPlugins) {
        for (Binding<?, ?> arrival : arrivals) {
            Component component = components.of(arrival);
            if (ofPlugins.test(arrival.recordClass())) {
                component.resetObjectsWithoutCodec();
            }
        }
        forgetDecodedFields();
    }

    @Override
    public void commit() {
        endBackups();
    }

    /** A load may put encoded objects into a component that stays dormant. */
    private void forgetDecodedFields() {
        befores.forEach(before -> before.component().decodedFields = Set.of());
    }

    private void endBackups() {
        backup.end();
        forgetDecodedFields();
    }

    @Override
    public void undo() {
        endBackups();
        snapshotReverts.forEach(Runnable::run);
        snapshotColumnsOf(arriving).forEach(image -> ObjectEvictor.forgetDecoded(image.values(), image.rows()));
        for (Component component : components.all()) {
            if (isOf(component, arriving)) {
                component.forEachColumn(column -> {
                    // One with a backup may share arrays with it, and is about to get that backup's memory.
                    if (backup.valuesFor(column) == column) {
                        column.dropReferences(0, column.capacity());
                    }
                });
                components.unbind(component);
            }
        }
        var _ = flows.forget(arriving);
        restoreViews.run();
        var _ = codecs.withdraw(arriving);
        restoreCodecs.run();
        for (Before before : befores) {
            // A new layout object makes bind convert every column, even where the schema has not changed.
            ArrayLayout arrayLayout = new ArrayLayout(
                    before.arrayLayout().schema(), before.arrayLayout().layout());
            before.component().bind(before.binding(), arrayLayout, before.domain(), (column, layout) -> {
                ColumnData source = backup.valuesFor(column);
                if (source.schema() != layout.schema()) {
                    return Component.Conversion.DISCARD.convert(column, layout);
                }
                ObjectEvictor.forgetDecoded(source, source.capacity());
                return source.as(layout, column.capacity());
            });
            if (before.binding() != null) {
                components.relist(before.component());
            }
        }
        backup.restoreMovedValues();
    }
}
