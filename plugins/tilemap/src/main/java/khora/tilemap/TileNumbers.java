package khora.tilemap;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds tiles by their global numbers, in which the tile sets of a map or of a template follow each other. */
final class TileNumbers {
    private final NavigableMap<Integer, Tileset> byFirst = new TreeMap<>();
    private final Map<Integer, Tile> tiles = new HashMap<>();

    TileNumbers(XmlElement owner, MapAssets assets) throws MapException {
        for (XmlElement element : owner.children("tileset")) {
            byFirst.put(element.wholeWithin("firstgid", 1, ~Tile.FLAGS), assets.tileset(element));
        }
    }

    /** Returns a tile with its flips, or null for an empty cell. */
    @Nullable
    Tile find(int number, XmlElement user) throws MapException {
        int plain = number & ~Tile.FLAGS;
        Tile tile = plain == 0 ? null : tiles.get(number);
        if (tile == null && plain != 0) {
            Map.Entry<Integer, Tileset> set = byFirst.floorEntry(plain);
            if (set == null) {
                throw user.bad("uses the tile " + plain + ", which no tile set has");
            }
            tile = new Tile(set.getValue().model(plain - set.getKey()), number & Tile.FLAGS);
            tiles.put(number, tile);
        }
        return tile;
    }
}
