package khora.ecs.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.spi.Injection;
import khora.api.spi.Throwables;
import khora.ecs.access.WorldParts;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.InlineArray;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/** Makes the changes that come from outside the simulation. */
record Injector(WorldParts parts) {
    private static final String STRING = String.class.getTypeName();

    /** The changed value is first built as a record, so its constructor can refuse it. */
    void edit(Injection.Edit edit) {
        Component component = componentOf(edit.field());
        String name = edit.field().substring(prefixOf(component, edit.field()).length());
        int position = component.schema().indexOf(name);
        if (component.isDormant()) {
            throw new IllegalArgumentException(
                    component + " is dormant: no record class is there to check a new value.");
        }
        if (position < 0) {
            throw new IllegalArgumentException(component + " has no field " + name + ". It has "
                    + InlineArray.declaredFields(component.schema()).stream()
                            .map(Field::name)
                            .collect(joining(", ")) + ".");
        }
        int location = parts.store().entityIndex().locate(edit.entity());
        Page page = parts.store().has(edit.entity(), component)
                ? parts.store().pages().at(location)
                : null;
        PageColumn column =
                page != null ? component.on(page) : edit.entity() == Entity.NO_ID ? component.singleton() : null;
        if (column == null) {
            throw new IllegalArgumentException(
                    edit.entity() == Entity.NO_ID
                            ? "There is no singleton " + component + "."
                            : new Entity(edit.entity())
                                    + (location == EntityIndex.NOWHERE
                                            ? " is not alive."
                                            : " has no " + component + "."));
        }
        int row = page == null ? 0 : page.row(location);
        Record changed = build(component, draft -> {
            draft.copyRow(column, row, 0);
            set(draft, position, edit);
        });
        column.store(row, changed);
        column.markWritten(row, row + 1);
        component.domain().bump();
    }

    /** Both a component's name and a field's may hold dots, so the longest name that fits wins. */
    private Component componentOf(String field) {
        ComponentRegistry components = parts.store().components();
        for (int dot = field.lastIndexOf('.'); dot > 0; dot = field.lastIndexOf('.', dot - 1)) {
            if (components.named(field.substring(0, dot)) != null || dot == field.indexOf('.')) {
                return ComponentNames.find(components, field.substring(0, dot));
            }
        }
        throw new IllegalArgumentException("A field is named like Position.x, not \"" + field + "\".");
    }

    private static String prefixOf(Component component, String field) {
        String full = component.schema().name() + ".";
        return field.startsWith(full) ? full : component.schema().shortName() + ".";
    }

    private void set(PageColumn draft, int position, Injection.Edit edit) {
        Field field = draft.schema().fields().get(position);
        if (field.objectType().equals(STRING)) {
            draft.setObject(position, 0, edit.value());
            return;
        }
        long bits = FieldText.parse(field, edit.field(), edit.value());
        if (field.kind() == FieldKind.ENTITY
                && bits != Entity.NO_ID
                && !parts.entities().isAlive(bits)) {
            throw new IllegalArgumentException(new Entity(bits) + " is not alive.");
        }
        for (int at = 0; at <= position; at++) {
            InlineArray array = draft.arrayLayout().inlineArrayAt(at);
            if (array != null && at == position && (bits < 0 || bits > array.capacity())) {
                throw new IllegalArgumentException(
                        edit.field() + " takes 0 to " + array.capacity() + ", not " + bits + ".");
            }
            if (array != null
                    && position >= array.elementField(array.length(draft, 0))
                    && position < array.elementField(array.capacity())) {
                throw new IllegalArgumentException(edit.field() + " is past the array's end. Raise its length first.");
            }
        }
        draft.setBits(position, 0, bits);
    }

    private static Record build(Component component, Consumer<PageColumn> fill) {
        PageColumn draft = component.allocate(1);
        try {
            fill.accept(draft);
            try {
                return draft.reader().get(0);
            } catch (RuntimeException | AssertionError e) {
                throw new IllegalArgumentException(component + " refuses that value: " + Throwables.describe(e), e);
            }
        } finally {
            component.release(draft);
        }
    }

    Injection.Event describe(Record event) {
        Component component = parts.store().components().of(event.getClass());
        component.requireRealIds(event);
        PageColumn values = component.allocate(1);
        try {
            values.store(0, event);
            Map<String, String> texts = new LinkedHashMap<>();
            for (int position = 0; position < values.schema().fields().size(); position++) {
                Field field = values.schema().fields().get(position);
                if (field.kind() != FieldKind.OBJECT) {
                    texts.put(field.name(), FieldText.format(field, values.bits(position, 0)));
                } else if (values.object(position, 0) != null) {
                    Object value = requireNonNull(values.object(position, 0));
                    texts.put(
                            field.name(),
                            Base64.getEncoder()
                                    .encodeToString(parts.store().codecs().encode(field.objectType(), value)));
                }
            }
            return new Injection.Event(component.schema().name(), texts);
        } catch (IOException e) {
            throw new IllegalArgumentException(component + " cannot be recorded: " + e.getMessage() + ".", e);
        } finally {
            component.release(values);
        }
    }

    /** An event of a type that the world does not know has no reader, so it is dropped like any other without one. */
    void send(Injection.Event event) {
        Component component = parts.store().components().named(event.type());
        if (component != null && !component.isDormant()) {
            parts.events()
                    .log(component)
                    .send(build(component, draft -> event.fields().forEach((name, text) -> read(draft, name, text))));
        }
    }

    /** A field that the record has lost since is left out. */
    private void read(PageColumn draft, String name, String text) {
        int position = draft.schema().indexOf(name);
        Field field = position < 0 ? null : draft.schema().fields().get(position);
        try {
            if (field != null && field.kind() == FieldKind.OBJECT) {
                draft.setObject(
                        position,
                        0,
                        parts.store()
                                .codecs()
                                .read(field.objectType(), Base64.getDecoder().decode(text)));
            } else if (field != null) {
                draft.setBits(position, 0, FieldText.parse(field, name, text));
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    draft.component() + "." + name + " cannot be read: " + e.getMessage() + ".", e);
        }
    }
}
