package khora.api.generated;

import java.lang.reflect.Array;
import khora.api.layout.Layout;

/** One row of no component, behind a guard that no game's column has. */
record ScratchRow(Layout layout, boolean isWatched) implements ColumnSource {
    @Override
    public Object interleaved(Class<?> elementType) {
        return Array.newInstance(elementType, 1);
    }

    @Override
    public byte[] marks() {
        return new byte[1];
    }

    @Override
    public boolean writable() {
        return true;
    }

    @Override
    public boolean exposesArrays() {
        return false;
    }

    @Override
    public Schema schema() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Object array(int field) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int placement(int field) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void storingProvisional(long id) {
        throw new UnsupportedOperationException();
    }
}
