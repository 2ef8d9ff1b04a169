package khora.ecs.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.ecs.PrivateState;
import khora.api.ecs.Registration;
import khora.api.spi.Attachment;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;
import khora.ecs.entity.MutationGuard;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SaveWriter;
import org.jspecify.annotations.Nullable;

/**
 * The {@link PrivateState}s of a world, as bytes by name. Bytes whose owner is absent are kept, as a dormant
 * component's data is: an owner that is added finds those of a save, or of its own earlier version.
 */
public final class PrivateStatesPart implements StatePart {
    /** A reusable buffer, so that a snapshot in every frame allocates nothing. */
    private static final class Bytes extends ByteArrayOutputStream {
        final DataOutputStream out = new DataOutputStream(this);
        boolean present;

        void copyFrom(Bytes other) {
            reset();
            write(other.buf, 0, other.count);
            present = other.present;
        }

        void open(Source source) {
            source.open(buf, count);
        }
    }

    private static final class Source extends ByteArrayInputStream {
        final DataInputStream in = new DataInputStream(this);

        Source() {
            super(new byte[0]);
        }

        void open(byte[] bytes, int length) {
            buf = bytes;
            pos = 0;
            count = length;
        }
    }

    private static final class Entry {
        final String name;

        /** What was last restored or handed over. While there is an owner, it has the newer state. */
        final Bytes kept = new Bytes();

        @Nullable
        Ownership owner;

        Entry(String name) {
            this.name = name;
        }
    }

    private final MutationGuard guard;
    private final Source source = new Source();
    private final Map<String, Entry> byName = new HashMap<>();

    /** In the order in which their names were first met. The list only grows. */
    private final List<Entry> entries = new ArrayList<>();

    /** The entries that have an owner, in the order in which those were added. Replaced, never changed. */
    private List<Entry> owned = List.of();

    PrivateStatesPart(MutationGuard guard) {
        this.guard = guard;
    }

    /** One owner's hold on a name. */
    public final class Ownership implements Registration, Attachment {
        private final Entry entry;
        private final PrivateState state;
        private final Consumer<RuntimeException> onFailure;
        private final Owner holder;
        private final Registration registration;
        private boolean handsOver = true;

        private Ownership(Entry entry, PrivateState state, Owner holder, Consumer<RuntimeException> onFailure) {
            this.holder = holder;
            this.entry = entry;
            this.state = state;
            this.onFailure = onFailure;
            registration = holder.add(this);
        }

        @Override
        public void close() {
            registration.close();
        }

        /** Frees the name without writing the state, so the next owner finds the bytes that this one last read. */
        public void abandon() {
            handsOver = false;
            close();
        }

        @Override
        public void attach() {
            if (entry.owner == null) {
                entry.owner = this;
                owned = Stream.concat(owned.stream(), Stream.of(entry)).toList();
            }
        }

        @Override
        public void detach() {
            if (entry.owner != this) {
                return;
            }
            entry.owner = null;
            owned = owned.stream().filter(other -> other != entry).toList();
            try {
                if (handsOver && !guard.isClosed()) {
                    // If it throws, the next owner still finds what this one read.
                    Bytes written = new Bytes();
                    write(entry, state, written);
                    entry.kept.copyFrom(written);
                }
            } catch (IllegalStateException e) {
                onFailure.accept(e);
            }
        }
    }

    /**
     * Adds an owner, which first reads what is kept under its name. If it cannot, this throws and the bytes stay.
     *
     * @param onFailure gets the owner's later failures that have no caller to throw to
     */
    public Ownership add(String name, PrivateState state, Owner holder, Consumer<RuntimeException> onFailure) {
        Entry entry = entry(name);
        if (entry.owner != null) {
            throw new IllegalArgumentException(
                    "There is a private state called \"" + name + "\" already. Give each its own name.");
        }
        if (entry.kept.present) {
            read(entry, state);
        }
        Ownership owner = new Ownership(entry, state, holder, onFailure);
        owner.attach();
        return owner;
    }

    private Entry entry(String name) {
        return byName.computeIfAbsent(name, _ -> {
            entries.add(new Entry(name));
            return entries.getLast();
        });
    }

    private void write(Entry entry, PrivateState owner, Bytes into) {
        into.reset();
        into.present = false;
        guard.enterLoop();
        try {
            ClassLoader previous = ContextLoader.swapFor(owner);
            try {
                owner.write(into.out);
            } finally {
                ContextLoader.restore(previous);
            }
            into.present = true;
        } catch (Throwable e) {
            throw failure(entry, "written", e);
        } finally {
            guard.leaveLoop();
        }
    }

    private void read(Entry entry, PrivateState owner) {
        try {
            if (entry.kept.present) {
                entry.kept.open(source);
                ClassLoader previous = ContextLoader.swapFor(owner);
                try {
                    owner.read(source.in);
                } finally {
                    ContextLoader.restore(previous);
                }
            } else {
                ContextLoader.run(owner, owner::clear);
            }
        } catch (Throwable e) {
            throw failure(entry, "read", e);
        }
    }

    private static IllegalStateException failure(Entry entry, String verb, Throwable cause) {
        return new IllegalStateException(
                "The private state \"" + entry.name + "\" could not be " + verb + ": " + Throwables.describe(cause),
                cause);
    }

    /** Gives each owner what was restored. That is the owners' code, so it waits until the rest of the world is whole. */
    void tellOwners() {
        List<Entry> current = owned;
        for (int i = 0; i < current.size(); i++) {
            Ownership owner = current.get(i).owner;
            if (owner != null) {
                try {
                    tell(owner);
                } catch (IllegalStateException e) {
                    owner.onFailure.accept(e);
                }
            }
        }
    }

    private void tell(Ownership owner) {
        Owner previous = owner.holder.enter();
        try {
            read(owner.entry, owner.state);
        } finally {
            previous.enter();
        }
    }

    /** Returns the bytes that were last restored or handed over, by name. */
    public Map<String, byte[]> kept() {
        return entries.stream()
                .filter(entry -> entry.kept.present)
                .collect(toMap(entry -> entry.name, entry -> entry.kept.toByteArray()));
    }

    /** Returns the present owners. */
    public List<Ownership> owners() {
        return owned.stream().map(entry -> requireNonNull(entry.owner)).toList();
    }

    /** Has all but these owners read what was restored, and throws if one cannot. */
    public void tellOwnersExcept(List<Ownership> others) {
        owners().stream().filter(owner -> !others.contains(owner)).forEach(this::tell);
    }

    @Override
    public String section() {
        return "private";
    }

    @Override
    public Image newImage(boolean borrows) {
        return new Image() {
            // In the order of the entries.
            private final List<Entry> copies = new ArrayList<>();

            @Override
            public void capture() {
                for (int i = 0; i < entries.size(); i++) {
                    Entry entry = entries.get(i);
                    if (i == copies.size()) {
                        copies.add(new Entry(entry.name));
                    }
                    if (entry.owner != null) {
                        PrivateStatesPart.this.write(entry, entry.owner.state, copies.get(i).kept);
                    } else {
                        copies.get(i).kept.copyFrom(entry.kept);
                    }
                }
            }

            // Nothing tells which of it has changed since, so copying ahead would be wasted.
            @Override
            public boolean captureSome(BooleanSupplier hasTime) {
                return true;
            }

            @Override
            public void restore() {
                restoreFrom(copies);
            }

            @Override
            public void write(SaveWriter out) throws IOException {
                List<Entry> saved = copies.stream()
                        .filter(entry -> entry.kept.present)
                        .sorted(Comparator.comparing(entry -> entry.name))
                        .toList();
                out.list(saved, entry -> {
                    out.text(entry.name);
                    out.bytes(entry.kept.toByteArray());
                });
            }
        };
    }

    private void restoreFrom(List<Entry> copies) {
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).kept.present = false;
        }
        for (int i = 0; i < copies.size(); i++) {
            Entry known = byName.get(copies.get(i).name);
            (known != null ? known : entry(copies.get(i).name)).kept.copyFrom(copies.get(i).kept);
        }
    }

    @Override
    public Restorable read(SaveReader in) throws IOException {
        List<Entry> saved = in.list(Integer.MAX_VALUE, () -> {
            Entry entry = new Entry(in.text());
            entry.kept.writeBytes(in.bytes());
            entry.kept.present = true;
            return entry;
        });
        return () -> restoreFrom(saved);
    }

    @Override
    public Restorable readAbsent() {
        return () -> restoreFrom(List.of());
    }

    /** A library's state need not be the same to the bit from run to run. What it decides shows in the components. */
    @Override
    public void hash(StateHasher hasher) {}
}
