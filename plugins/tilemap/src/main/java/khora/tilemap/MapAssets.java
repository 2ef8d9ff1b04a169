package khora.tilemap;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import khora.api.render.Sprite;

/** The files that one map names. Each is read once, and together they stay within a limit. */
final class MapAssets {
    /** 256 MiB of colours, in images and in the tiles that are cut from them. */
    private static final long MAX_PIXELS = 1 << 26;

    private record ImageKey(MapFile file, int transparent) {}

    private final Map<ImageKey, Sprite> images = new HashMap<>();
    private final Map<MapFile, Tileset> tilesets = new HashMap<>();
    private final Map<MapFile, XmlElement> templates = new HashMap<>();
    private long pixels;

    Sprite image(XmlElement element) throws MapException {
        if (!element.has("source")) {
            throw element.bad("is embedded, which is not supported. Save it as a PNG file");
        }
        ImageKey key = new ImageKey(element.fileNamedBy("source"), element.colour("trans", 0));
        if (!images.containsKey(key)) {
            Sprite image = readImage(key.file(), element);
            count(image, element);
            images.put(key, key.transparent() == 0 ? image : without(key.transparent(), image));
        }
        return requireNonNull(images.get(key));
    }

    private static Sprite readImage(MapFile file, XmlElement element) throws MapException {
        try {
            return Sprite.read(new ByteArrayInputStream(file.read()));
        } catch (MapException e) {
            throw element.bad("names a file that cannot be used: "
                    + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        } catch (IOException e) {
            throw element.bad("names " + file + ", which cannot be read as a PNG: " + e.getMessage());
        }
    }

    private static Sprite without(int colour, Sprite image) {
        int[] argb = new int[image.width() * image.height()];
        Arrays.setAll(argb, i -> image.pixel(i % image.width(), i / image.width()));
        Arrays.setAll(argb, i -> argb[i] == colour ? 0 : argb[i]);
        return Sprite.of(image.width(), image.height(), argb);
    }

    void count(Sprite sprite, XmlElement element) throws MapException {
        pixels += (long) sprite.width() * sprite.height();
        if (pixels > MAX_PIXELS) {
            throw element.bad("takes the map past its limit of " + MAX_PIXELS + " pixels in images and tiles");
        }
    }

    /** Returns the tile set that an element holds or names. */
    Tileset tileset(XmlElement element) throws MapException {
        if (!element.has("source")) {
            return new Tileset(element, this);
        }
        MapFile file = element.fileNamedBy("source");
        if (!tilesets.containsKey(file)) {
            tilesets.put(file, new Tileset(XmlElement.read(file, "tileset"), this));
        }
        return requireNonNull(tilesets.get(file));
    }

    XmlElement template(MapFile file) throws MapException {
        if (!templates.containsKey(file)) {
            templates.put(file, XmlElement.read(file, "template"));
        }
        return requireNonNull(templates.get(file));
    }
}
