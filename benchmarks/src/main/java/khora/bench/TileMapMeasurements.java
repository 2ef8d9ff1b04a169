package khora.bench;

import static java.util.stream.Collectors.joining;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.Viewport;
import khora.engine.Engine;
import khora.tilemap.TileMap;
import org.jspecify.annotations.Nullable;

/** Times whole frames of a game that scrolls over a tile map, with the stock CPU renderer. A small and a large map take turns. */
final class TileMapMeasurements {
    private static final List<Integer> SIDES = List.of(100, 1000);
    private static final int TILE = 16;
    private static final int FRAMES = 600;
    private static final int FRAMES_PER_TURN = 20;

    private TileMapMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                TileMapMeasurements.class, Stream.of("tilemap").filter(wanted).toList(), rounds);
    }

    /** Makes one run. */
    public static void main(String[] arguments) throws IOException {
        try (Engine small = start(SIDES.getFirst());
                Engine large = start(SIDES.getLast())) {
            double[][] millis = Turns.time(FRAMES, FRAMES_PER_TURN, List.of(small::step, large::step));
            for (int i = 0; i < SIDES.size(); i++) {
                ForkedRuns.print("_" + SIDES.get(i), Turns.laterMedian(millis[i]), "ms");
            }
        }
    }

    private static Engine start(int side) throws IOException {
        return Engine.builder()
                .game(new Scroller(map(side), side))
                .stockBundles(Path.of(System.getProperty("khora.home"), "bundles"))
                .set("agents.render.mode.manual=sprites")
                .start();
    }

    private static TileMap map(int side) throws IOException {
        Path tiles = Files.createTempFile("tiles", ".png");
        Path map = Files.createTempFile("map", ".tmx");
        try {
            ImageIO.write(new BufferedImage(8 * TILE, 8 * TILE, BufferedImage.TYPE_INT_RGB), "png", tiles.toFile());
            String cells = new SplittableRandom(1)
                    .ints((long) side * side, 1, 65)
                    .mapToObj(String::valueOf)
                    .collect(joining(","));
            return TileMap.load(Files.writeString(map, """
                    <map tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"><image source="%s"/></tileset>
                    <layer width="%d" height="%d"><data encoding="csv">%s</data></layer></map>""".formatted(tiles.getFileName(), side, side, cells)));
        } finally {
            Files.delete(tiles);
            Files.delete(map);
        }
    }

    /** Its camera circles the middle of the map, and never sees past an edge. */
    private static final class Scroller implements Game, Flow<DrawList> {
        private final TileMap map;
        private final int side;
        private final Camera camera = new Camera();
        private final Viewport viewport = new Viewport();
        private final DrawList list = new DrawList();

        Scroller(TileMap map, int side) {
            this.map = map;
            this.side = side;
        }

        @Override
        public void setUp(GameContext context) {
            context.world().addFlow(this);
            context.world().addFlow(new Flow<Camera>() {
                @Override
                public Class<Camera> viewType() {
                    return Camera.class;
                }

                @Override
                public Camera project(Scope scope, @Nullable Camera previous) {
                    return camera;
                }
            });
        }

        @Override
        public void populate(GameContext context) {}

        @Override
        public Class<DrawList> viewType() {
            return DrawList.class;
        }

        @Override
        public DrawList project(Scope scope, @Nullable DrawList previous) {
            double angle = scope.step() / 30.0;
            camera.lookAt(
                    side * TILE / 2f + 150 * (float) Math.cos(angle), side * TILE / 2f + 150 * (float) Math.sin(angle));
            map.draw(list.clear(), viewport.update(camera, 1280, 720), 0);
            return list;
        }
    }
}
