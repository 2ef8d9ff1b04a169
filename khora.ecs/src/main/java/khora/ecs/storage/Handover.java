package khora.ecs.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.generated.Binding;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.spi.TypeSwap;
import org.jspecify.annotations.Nullable;

/** Takes a bundle's classes out of a world and puts another's in, keeping what it takes to go back. */
public final class Handover implements TypeSwap {
    /** How deep into arrays and collections a leaving class is looked for. Whatever is deeper is taken to hold one. */
    private static final int MAX_DEPTH = 8;

    private record Before(
            Component component,
            @Nullable Binding<?, ?> binding,
            Shape shape,
            Domain domain,
            IdentityHashMap<Values, Values> copies) {}

    private final Components components;
    private final Codecs codecs;
    private final Predicate<Class<?>> leaving;
    private final Predicate<Class<?>> arriving;
    private final List<Binding<?, ?>> arrivals;
    private final Consumer<Predicate<Class<?>>> forgetViews;
    private final List<Before> befores = new ArrayList<>();
    private Runnable restoreCodecs = () -> {};

    public Handover(
            Store store,
            Predicate<Class<?>> leaving,
            Predicate<Class<?>> arriving,
            List<Class<?>> types,
            Consumer<Predicate<Class<?>>> forgetViews) {
        this.components = store.components();
        this.codecs = store.codecs();
        this.leaving = leaving;
        this.arriving = arriving;
        this.forgetViews = forgetViews;
        arrivals = types.stream().<Binding<?, ?>>map(Binding::of).toList();
        arrivals.forEach(this::requireFit);
    }

    private void requireFit(Binding<?, ?> arrival) {
        Component there = components.named(arrival.schema().name());
        if (there != null && there.isInUse() && isFree(there)) {
            try {
                var _ = new Migration(there.schema(), arrival.schema(), codecs);
            } catch (IOException e) {
                throw new IllegalArgumentException("its data would be lost: " + e.getMessage(), e);
            }
        }
    }

    private boolean isFree(Component component) {
        return component.isDormant() || isOf(component, leaving);
    }

    private static boolean isOf(Component component, Predicate<Class<?>> classes) {
        return !component.isDormant() && classes.test(component.binding().recordClass());
    }

    @Override
    public void release() {
        for (Component component : components.all()) {
            boolean awaited = component.isDormant()
                    && arrivals.stream()
                            .anyMatch(arrival -> arrival.schema()
                                    .name()
                                    .equals(component.schema().name()));
            if (isOf(component, leaving) || (awaited && component != components.disabled())) {
                remember(component, !arrivals.isEmpty() || component.shape().objectStrips.length > 0);
            }
        }
        retire(leaving, true);
        restoreCodecs = codecs.withdraw(leaving);
    }

    private void remember(Component component, boolean mayChange) {
        IdentityHashMap<Values, Values> copies = new IdentityHashMap<>();
        if (mayChange) {
            component.forEachCells(cells -> copies.computeIfAbsent(cells, _ -> {
                Values copy = new Values(cells.shape(), cells.capacity());
                copy.copyRows(cells, 0, 0, cells.capacity());
                return copy;
            }));
        }
        befores.add(new Before(
                component,
                component.isDormant() ? null : component.binding(),
                component.shape(),
                component.domain(),
                copies));
    }

    private void retire(Predicate<Class<?>> classes, boolean keepObjects) {
        IdentityHashMap<Object, Optional<Object>> packed = new IdentityHashMap<>();
        for (Component component : components.all()) {
            if (!isOf(component, classes)) {
                continue;
            }
            List<Field> fields = component.schema().fields();
            for (int position = 0; position < fields.size(); position++) {
                int field = position;
                if (fields.get(field).kind() == FieldKind.OBJECT) {
                    String type = fields.get(field).objectType();
                    component.forEachCells(cells -> replaceAll(
                            cells,
                            field,
                            value -> keepObjects
                                    ? packed.computeIfAbsent(value, _ -> pack(type, value))
                                            .orElse(null)
                                    : null));
                }
            }
            components.unbind(component);
        }
        forgetViews.accept(classes);
    }

    private static void replaceAll(Cells cells, int field, Function<Object, @Nullable Object> replacement) {
        for (int row = 0; row < cells.capacity(); row++) {
            Object value = cells.object(field, row);
            if (value != null && !(value instanceof Codecs.Encoded)) {
                cells.setObject(field, row, replacement.apply(value));
            }
        }
    }

    /** Returns what stands for an object once the leaving classes have gone: its bytes, the object itself, or nothing. */
    private Optional<Object> pack(String type, Object value) {
        if (!codecs.involves(type, leaving) && !holdsLeavingClass(value, 0)) {
            return Optional.of(value);
        }
        try {
            return Optional.of(new Codecs.Encoded(codecs.encode(type, value)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private boolean holdsLeavingClass(@Nullable Object value, int depth) {
        Stream<?> contents = switch (value) {
            case Object[] array -> Arrays.stream(array);
            case Collection<?> collection -> collection.stream();
            case Map<?, ?> map -> Stream.of(map.keySet(), map.values());
            case Optional<?> optional -> optional.stream();
            case null, default -> Stream.empty();
        };
        return value != null
                && (depth > MAX_DEPTH
                        || leaving.test(value.getClass())
                        || contents.anyMatch(element -> holdsLeavingClass(element, depth + 1)));
    }

    @Override
    public void admit() {
        for (Binding<?, ?> arrival : arrivals) {
            components.of(arrival).resetObjectsWithoutCodec();
        }
    }

    @Override
    public void undo() {
        retire(arriving, false);
        var _ = codecs.withdraw(arriving);
        restoreCodecs.run();
        for (Before before : befores) {
            // A new shape, so that every cell is converted although its schema may be the same.
            Shape shape = new Shape(before.shape().schema(), before.shape().layout());
            before.component().bind(before.binding(), shape, before.domain(), (cells, fresh) -> {
                Values source = before.copies().getOrDefault(cells, cells);
                if (source.schema() == shape.schema()) {
                    fresh.copyRows(source, 0, 0, Math.min(source.capacity(), fresh.capacity()));
                }
            });
            if (before.binding() != null) {
                components.relist(before.component());
            }
        }
    }
}
