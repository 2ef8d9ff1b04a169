package khora.api.render;

import java.util.Arrays;

/** The centres of many copies of one sprite, as field arrays. Reused from frame to frame by the flow that fills it. */
public final class SpriteBatch {
    private final Sprite sprite;
    private float[] xs = {};
    private float[] ys = {};
    private int size;

    /** Creates an empty batch. */
    public SpriteBatch(Sprite sprite) {
        this.sprite = sprite;
    }

    /** Removes all copies. */
    public void clear() {
        size = 0;
    }

    /** Adds a copy. */
    public void add(float x, float y) {
        makeRoom(1);
        xs[size] = x;
        ys[size++] = y;
    }

    /** Adds a copy for each row of two field arrays from {@code start} to before {@code end}. */
    public void addAll(float[] x, float[] y, int start, int end) {
        makeRoom(end - start);
        System.arraycopy(x, start, xs, size, end - start);
        System.arraycopy(y, start, ys, size, end - start);
        size += end - start;
    }

    /** Makes sure that so many more copies can be added without allocating. */
    public void makeRoom(int more) {
        if (size + more > xs.length) {
            xs = Arrays.copyOf(xs, (size + more) * 3 / 2 + 16);
            ys = Arrays.copyOf(ys, xs.length);
        }
    }

    /** Returns the sprite. */
    public Sprite sprite() {
        return sprite;
    }

    /** Returns the number of copies. */
    public int size() {
        return size;
    }

    /** Returns the x of each copy, up to {@link #size()}. Do not change it. */
    public float[] xs() {
        return xs;
    }

    /** Returns the y of each copy, up to {@link #size()}. Do not change it. */
    public float[] ys() {
        return ys;
    }
}
