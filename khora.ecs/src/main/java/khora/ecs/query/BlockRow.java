package khora.ecs.query;

import khora.api.ecs.Block;
import khora.api.ecs.Column;
import khora.api.ecs.Entity;
import khora.api.ecs.Row;
import khora.api.generated.Binding;

/** A row that reads and writes records through its block's columns, and so may do whatever the block may. */
final class BlockRow implements Row {
    private final RowBlock block;
    private final int row;
    private boolean open = true;

    BlockRow(RowBlock block, int row) {
        this.block = block;
        this.row = row;
    }

    void close() {
        open = false;
    }

    @Override
    public Entity entity() {
        return new Entity(block().entity(row));
    }

    @Override
    public boolean has(Class<? extends Record> component) {
        return block().has(Binding.of(component));
    }

    @Override
    public <T extends Record> T get(Class<T> component) {
        return component.cast(block().read(Binding.of(component)).get(row));
    }

    @Override
    @SuppressWarnings("unchecked") // The column was found by the value's class.
    public void set(Record value) {
        ((Column<Record>) block().write(Binding.of(value.getClass()))).set(row, value);
    }

    @Override
    public Block block() {
        if (!open) {
            throw new IllegalStateException("A row was kept past its callback. Keep its entity instead.");
        }
        return block;
    }
}
