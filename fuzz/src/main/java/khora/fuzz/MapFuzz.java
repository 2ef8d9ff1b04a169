package khora.fuzz;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.Viewport;
import khora.tilemap.MapException;
import khora.tilemap.TileMap;

/** Any bytes are a tile map that can be drawn, or are refused. */
public final class MapFuzz {
    private static final Path FILE = Path.of("fuzzed.tmx");

    private MapFuzz() {}

    /** Writes a tile set's picture, and a first input with an element of each kind. */
    public static void main(String[] arguments) throws IOException {
        ImageIO.write(new BufferedImage(32, 32, BufferedImage.TYPE_INT_ARGB), "png", new File("tiles.png"));
        Files.writeString(Path.of(arguments[0], "map"), """
                <map orientation="orthogonal" renderorder="right-up" width="2" height="1" tilewidth="16" tileheight="16" backgroundcolor="#102030">
                <properties><property name="a" type="int" value="1"/></properties>
                <tileset firstgid="1" tilewidth="16" tileheight="16" spacing="0" margin="0" columns="2"><tileoffset x="1" y="1"/>
                <image source="tiles.png" trans="ff00ff"/>
                <tile id="0" type="t"><animation><frame tileid="1" duration="10"/></animation></tile></tileset>
                <group offsetx="1" opacity="0.5" tintcolor="#ff0000" parallaxx="0.5">
                <layer width="2" height="1"><data encoding="csv">1,2147483650</data></layer>
                <layer width="2" height="1"><data encoding="base64">AQAAAAIAAAA=</data></layer>
                <layer width="2" height="1"><data encoding="base64" compression="zlib">eJxjZGBgYAJiAAAYAAQ=</data></layer>
                <layer width="2" height="1"><data><chunk x="-16" y="0" width="1" height="1"><tile gid="1"/></chunk></data></layer></group>
                <imagelayer repeatx="1"><image source="tiles.png"/></imagelayer>
                <objectgroup><object id="1" gid="1" x="1" y="2" width="3" height="4" rotation="5"/>
                <object id="2"><polygon points="0,0 1,1 2,0"/></object></objectgroup></map>""");
    }

    /** Loads the bytes, and draws them. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        try {
            TileMap.load(Files.write(FILE, bytes)).draw(new DrawList(), new Viewport().update(new Camera(), 64, 64), 1);
        } catch (MapException refusal) {
            // A refusal may quote the map.
            if (String.valueOf(refusal.getMessage()).contains("Exception")
                    && !new String(bytes, StandardCharsets.ISO_8859_1).contains("Exception")) {
                throw new AssertionError("A refusal is in plain words", refusal);
            }
        }
    }
}
