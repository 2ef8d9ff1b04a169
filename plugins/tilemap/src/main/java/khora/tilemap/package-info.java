/** Reads the orthogonal maps of the Tiled editor, and draws the part of them that is in view. Start at {@link khora.tilemap.TileMap}. */
package khora.tilemap;
