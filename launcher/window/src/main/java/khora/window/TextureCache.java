package khora.window;

import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT_8_8_8_8_REV;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glTexSubImage2D;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import khora.api.render.Sprite;
import org.jspecify.annotations.Nullable;

/**
 * Keeps sprites in OpenGL textures. Small ones share an atlas, so that tiles and glyphs are drawn many to a call. A large one, or
 * one that finds the atlas full, has a texture of its own until it is garbage collected. Use it on the OpenGL context's thread.
 */
final class TextureCache {
    private static final int ATLAS_SIZE = 2048;
    private static final int MAX_SHARED_SIZE = 256;

    /** Shelves have heights that are multiples of this. */
    private static final int SHELF_STEP = 8;

    /** A full atlas is emptied once in so many frames at most, since a game may really use all that is in it. */
    private static final int FRAMES_BETWEEN_RESETS = 600;

    /** Where a sprite's top left corner is. */
    record Place(int texture, int left, int top) {}

    private final class OwnTexture extends WeakReference<Sprite> {
        final int name;

        OwnTexture(Sprite sprite) {
            super(sprite, unused);
            name = newTexture(sprite.width(), sprite.height());
        }
    }

    private final ReferenceQueue<Sprite> unused = new ReferenceQueue<>();
    private final Map<Sprite, Place> places = new WeakHashMap<>();

    /** Keeps the weak references reachable. One that is collected together with its sprite would never be queued. */
    private final Set<OwnTexture> ownTextures = new HashSet<>();

    /** By height, the next free place on the shelf that is being filled. */
    private final Map<Integer, Place> shelves = new HashMap<>();

    private int atlas;
    private int atlasBottom;
    private boolean full;
    private int framesSinceReset;

    /** Returns a sprite's place, and uploads it if it has none. That changes which texture is bound. */
    Place find(Sprite sprite) {
        Place place = places.get(sprite);
        return place != null ? place : upload(sprite);
    }

    private Place upload(Sprite sprite) {
        Place place = Math.max(sprite.width(), sprite.height()) <= MAX_SHARED_SIZE ? findRoom(sprite) : null;
        if (place == null) {
            OwnTexture own = new OwnTexture(sprite);
            ownTextures.add(own);
            place = new Place(own.name, 0, 0);
        }
        int[] argb = new int[sprite.width() * sprite.height()];
        Arrays.setAll(argb, i -> sprite.pixel(i % sprite.width(), i / sprite.width()));
        glBindTexture(GL_TEXTURE_2D, place.texture());
        glTexSubImage2D(
                GL_TEXTURE_2D,
                0,
                place.left(),
                place.top(),
                sprite.width(),
                sprite.height(),
                GL_BGRA,
                GL_UNSIGNED_INT_8_8_8_8_REV,
                argb);
        places.put(sprite, place);
        return place;
    }

    private @Nullable Place findRoom(Sprite sprite) {
        int height = Math.ceilDiv(sprite.height(), SHELF_STEP) * SHELF_STEP;
        Place place = shelves.get(height);
        if (place == null || place.left() + sprite.width() > ATLAS_SIZE) {
            if (atlasBottom + height > ATLAS_SIZE) {
                full = true;
                return null;
            }
            atlas = atlas == 0 ? newTexture(ATLAS_SIZE, ATLAS_SIZE) : atlas;
            place = new Place(atlas, 0, atlasBottom);
            atlasBottom += height;
        }
        shelves.put(height, new Place(atlas, place.left() + sprite.width(), place.top()));
        return place;
    }

    private static int newTexture(int width, int height) {
        int name = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, 0L);
        return name;
    }

    /** Frees what is no longer used. Call it before a frame's first quad. */
    void beginFrame() {
        while (unused.poll() instanceof OwnTexture texture) {
            glDeleteTextures(texture.name);
            ownTextures.remove(texture);
        }
        if (full && ++framesSinceReset >= FRAMES_BETWEEN_RESETS) {
            places.values().removeIf(place -> place.texture() == atlas);
            shelves.clear();
            atlasBottom = framesSinceReset = 0;
            full = false;
        }
    }
}
