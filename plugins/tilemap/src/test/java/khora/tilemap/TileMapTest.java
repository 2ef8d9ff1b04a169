package khora.tilemap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import khora.api.render.Camera;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import khora.api.render.Viewport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TileMapTest {
    private static final String SET =
            "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tiles.png'/>%s</tileset>";

    @TempDir
    Path folder;

    /** Three tiles of 2 by 2, whose pixels have their tile's number as their blue. */
    @BeforeEach
    void writeTiles() throws IOException {
        BufferedImage image = new BufferedImage(6, 2, BufferedImage.TYPE_INT_ARGB);
        IntStream.range(0, 12).forEach(i -> image.setRGB(i % 6, i / 6, 0xFF00_0000 | i % 6 / 2));
        ImageIO.write(image, "png", folder.resolve("tiles.png").toFile());
    }

    private TileMap load(String attributes, String content) throws IOException {
        return TileMap.load(Files.writeString(
                folder.resolve("a.tmx"),
                "<map tilewidth='2' tileheight='2' " + attributes + ">\n" + content + "</map>"));
    }

    private static String layer(int side, String data) {
        return SET.formatted("") + "<layer name='g' width='%d' height='%d'>%s</layer>".formatted(side, side, data);
    }

    private static String base64(String compression, int... numbers) throws IOException {
        ByteBuffer raw = ByteBuffer.allocate(4 * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
        raw.asIntBuffer().put(numbers);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = compression.equals("gzip")
                ? new GZIPOutputStream(bytes)
                : compression.equals("zlib") ? new DeflaterOutputStream(bytes) : bytes) {
            out.write(raw.array());
        }
        return "<data encoding='base64' compression='" + compression + "'>\n "
                + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\n</data>";
    }

    /** Returns a line for each sprite: its tile, its centre, its turn, its scales and its tint. */
    private static List<String> drawn(TileMap map, Camera camera, double seconds) {
        List<String> calls = new ArrayList<>();
        Painter painter = (Painter) Proxy.newProxyInstance(
                Painter.class.getClassLoader(), new Class<?>[] {Painter.class}, (_, _, a) -> {
                    calls.add(String.format(
                            Locale.ROOT,
                            "%d %.0f,%.0f %.0f° %.0f,%.0f %x",
                            ((Sprite) a[1]).pixel(0, 0) & 0xFF,
                            (float) a[2],
                            (float) a[3],
                            Math.toDegrees((float) a[4]),
                            (float) a[5],
                            (float) a[6],
                            (int) a[7]));
                    return null;
                });
        map.draw(painter, new Viewport().update(camera, 40, 40), seconds);
        return calls;
    }

    static Stream<String> encodings() throws IOException {
        int[] numbers = {1, 0, 2 | Tile.FLIPPED_X, 3 | Tile.TRANSPOSED};
        return Stream.of(
                "<data encoding='csv'>\r\n1,0,\r\n2147483650,536870915\r\n</data>",
                "<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='536870915'/></data>",
                base64("", numbers),
                base64("gzip", numbers),
                base64("zlib", numbers));
    }

    @ParameterizedTest
    @MethodSource("encodings")
    void everyEncodingGivesTheSameTilesWithTheirFlips(String data) throws IOException {
        assertThat(drawn(load("", layer(2, data)), new Camera(), 0))
                .containsExactly("0 1,1 0° 1,1 ffffffff", "1 1,3 0° -1,1 ffffffff", "2 3,3 90° 1,-1 ffffffff");
    }

    @Test
    void aLargeMapDrawsAsManyTilesAsASmallOne() throws IOException {
        List<Integer> counts = new ArrayList<>();
        for (int side : new int[] {100, 1000}) {
            TileMap map = load(
                    "",
                    layer(
                            side,
                            base64(
                                    "zlib",
                                    IntStream.generate(() -> 1)
                                            .limit((long) side * side)
                                            .toArray())));
            counts.add(drawn(map, new Camera().lookAt(side, side), 0).size());
        }

        assertThat(counts).containsExactly(21 * 21, 21 * 21);
    }

    @Test
    void anInfiniteMapHasCellsOnAllSides() throws IOException {
        TileLayer layer = load(
                        "infinite='1'",
                        layer(
                                1,
                                "<data encoding='csv'><chunk x='-16' y='-2' width='1' height='1'>2</chunk><chunk x='4' y='0' width='1' height='1'>3</chunk></data>"))
                .layer("g", TileLayer.class);

        assertThat(List.of(layer.tile(-16, -2).id(), layer.tile(4, 0).id())).containsExactly(1, 2);
        assertThat(layer.tile(5, 0)).isNull();
    }

    @Test
    void aGroupPassesOnItsOffsetOpacityAndParallaxAndTilesAreAnimated() throws IOException {
        TileMap map = load(
                "",
                SET.formatted(
                                "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='300'/></animation></tile>")
                        + "<group offsetx='4' opacity='0.5' parallaxy='0.5'><layer width='1' height='1' offsetx='2' tintcolor='#ff0000'><data encoding='csv'>1</data></layer></group>"
                        + "<layer visible='0' width='1' height='1'><data encoding='csv'>1</data></layer>");

        assertThat(drawn(map, new Camera().lookAt(0, 10), 0.2)).containsExactly("2 7,6 0° 1,1 80ff0000");
        assertThat(drawn(map, new Camera(), 0.45)).containsExactly("1 7,1 0° 1,1 80ff0000");
    }

    @Test
    void anObjectHasWhatItsTemplateAndItsTileGiveIt() throws IOException {
        Files.createDirectory(folder.resolve("more"));
        Files.writeString(
                folder.resolve("more/set.tsx"),
                "<tileset tilewidth='2' tileheight='2'><image source='../tiles.png'/><tile id='2' class='coin'><objectgroup><object x='1' width='1' height='2'/></objectgroup><properties><property name='worth' value='5'/></properties></tile></tileset>");
        Files.writeString(
                folder.resolve("more/coin.tx"),
                "<template><tileset firstgid='7' source='set.tsx'/><object gid='9' width='4' height='4'/></template>");

        List<MapObject> objects = load("", """
                <objectgroup name="o"><object template="more/coin.tx" x="10" y="10"><properties>
                <property name="note">two
                lines</property><property name="stats" type="class"><properties><property name="rare" value="true"/></properties></property>
                </properties></object><object type="path"><polyline points="0,0 1.5,-2"/></object></objectgroup>""").layer("o", ObjectLayer.class).objects();

        MapObject coin = objects.getFirst();
        assertThat(coin.tile().orElseThrow().shapes())
                .extracting(MapObject::x, MapObject::height)
                .containsExactly(tuple(1f, 2f));
        assertThat(List.<Object>of(coin.type(), coin.x(), coin.y(), coin.width()))
                .containsExactly("coin", 10f, 6f, 4f);
        assertThat(coin.properties().values())
                .isEqualTo(Map.of("worth", "5", "note", "two\nlines", "stats.rare", "true"));
        assertThat(objects.getLast().points())
                .containsExactly(new MapObject.Point(0, 0), new MapObject.Point(1.5f, -2));
    }

    @Test
    void whatIsNotDrawnIsNamed() throws IOException {
        assertThat(load("", "<objectgroup name='signs' mode='multiply'><object><text>Hi</text></object></objectgroup>")
                        .ignored())
                .containsExactly("the text objects of the layer signs", "the blend mode multiply of the layer signs");
    }

    static Stream<Arguments> badMaps() throws IOException {
        return Stream.of(
                Arguments.of("orientation='isometric'", "", "a.tmx:1: <map> is isometric"),
                Arguments.of("", layer(1, base64("zstd", 1)), "a.tmx:2: <data> is compressed with zstd"),
                Arguments.of("", layer(1, base64("zlib", new int[100_000])), "more tiles than its 1 cells"),
                Arguments.of("", layer(2, "<data encoding='csv'>1</data>"), "fewer tiles"),
                Arguments.of("", layer(1, "<data encoding='base64' compression='gzip'>AAAA</data>"), "is damaged"),
                Arguments.of("", layer(1, "<data encoding='csv'>9</data>"), "has no tile 8"),
                Arguments.of("", layer(100_000, "<data encoding='csv'>1</data>"), "limit of 16777216 cells"),
                Arguments.of("", "<tileset firstgid='1' source='gone.tsx'/>", "gone.tsx is not a file"),
                Arguments.of("", "<imagelayer><image source='a.tmx'/></imagelayer>", "cannot be read as a PNG"),
                Arguments.of("", "<group opacity='0,5'/>", "\"0,5\", which is not a number"),
                Arguments.of("", "<layer", "a.tmx:2 is not well-formed XML"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("badMaps")
    void aBadMapIsRefusedWithItsFileAndItsCause(String attributes, String content, String message) {
        assertThatThrownBy(() -> load(attributes, content))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aDocumentTypeIsPassedOverAndNoEntityIsResolved() throws IOException {
        URI secret = Files.writeString(folder.resolve("secret.txt"), "secret").toUri();
        String map =
                "<map tilewidth='2' tileheight='2'><properties><property name='a'>%s</property></properties></map>";
        Path old = Files.writeString(
                folder.resolve("old.tmx"), "<!DOCTYPE map SYSTEM '" + secret + "'>" + map.formatted("b"));
        Path prying = Files.writeString(
                folder.resolve("prying.tmx"),
                "<!DOCTYPE map [<!ENTITY e SYSTEM '" + secret + "'>]>" + map.formatted("&e;"));

        assertThat(TileMap.load(old).properties().text("a", "")).isEqualTo("b");
        assertThatThrownBy(() -> TileMap.load(prying))
                .isInstanceOf(MapException.class)
                .hasMessageNotContaining("secret");
    }
}
