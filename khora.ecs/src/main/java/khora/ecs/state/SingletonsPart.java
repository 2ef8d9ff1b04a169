package khora.ecs.state;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SaveWriter;
import khora.ecs.save.SavedColumn;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.PageColumn;

/** The singletons. Transient ones are in snapshots, and not in saves or the hash. */
record SingletonsPart(EntityStore store) implements StatePart {
    @Override
    public String section() {
        return "singletons";
    }

    @Override
    public Image newImage(boolean borrows) {
        return new SingletonsImage(store);
    }

    @Override
    public Restorable read(SaveReader in) throws IOException {
        List<SavedColumn> singletons = in.list(ComponentRegistry.MAX_TYPES + 1, () -> in.values(in.type(), 1));
        return new Restorable() {
            @Override
            public void prepare() throws IOException {
                for (SavedColumn singleton : singletons) {
                    singleton.migrate(store);
                }
            }

            @Override
            public void restore() {
                Set<Component> absent = new HashSet<>(List.of(store.components().all()));
                for (SavedColumn singleton : singletons) {
                    Component component = singleton.type.in(store);
                    if (!component.isTransient()) {
                        component.createSingleton().copyRows(singleton.values(), 0, 0, 1);
                        absent.remove(component);
                    }
                }
                absent.forEach(Component::removeSingleton);
            }
        };
    }

    @Override
    public void hash(StateHasher hasher) {
        Stream.of(store.components().all())
                .filter(component -> component.singleton() != null && !component.isTransient())
                .sorted(Comparator.comparing(component -> component.schema().name()))
                .forEachOrdered(component -> hasher.addValues(component.createSingleton(), 0, 1));
    }

    private static final class SingletonsImage implements Image {
        private final EntityStore store;

        /** By component id. */
        private final List<ColumnImage> images = new ArrayList<>();

        SingletonsImage(EntityStore store) {
            this.store = store;
        }

        @Override
        public void capture() {
            for (Component component : store.components().all()) {
                if (component.id() == images.size()) {
                    images.add(new ColumnImage(component, false));
                }
                PageColumn singleton = component.singleton();
                if (singleton == null) {
                    images.get(component.id()).clear();
                } else {
                    images.get(component.id()).captureValues(singleton, 0, 1);
                }
            }
        }

        @Override
        public void prepare() throws IOException {
            for (int id = 0; id < images.size(); id++) {
                images.get(id).prepare(store.codecs());
            }
        }

        @Override
        public void restore() {
            for (Component component : store.components().all()) {
                if (component.id() < images.size() && images.get(component.id()).isFilled()) {
                    component
                            .createSingleton()
                            .copyRows(images.get(component.id()).takeValuesToRestore(), 0, 0, 1);
                } else {
                    component.removeSingleton();
                }
            }
        }

        @Override
        public void write(SaveWriter out) throws IOException {
            List<ColumnImage> saved = images.stream()
                    .filter(image -> image.isFilled() && !image.component().isTransient())
                    .sorted(Comparator.comparing(
                            image -> image.values().schema().name()))
                    .toList();
            out.list(saved, image -> {
                out.type(image.component());
                image.writeValues(out);
            });
        }

        @Override
        public void forEachColumn(Consumer<ColumnImage> action) {
            images.stream().filter(ColumnImage::isFilled).forEach(action);
        }
    }
}
