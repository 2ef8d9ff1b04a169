package khora.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.render.Anchor;
import khora.api.render.Blend;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.Filter;
import khora.api.render.Font;
import khora.api.render.Painter;
import khora.api.render.Scaling;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.TextStyle;
import khora.engine.Engine;
import khora.window.NoWindowException;
import khora.window.Window;

/** A program that draws scenes in a real window with one of the renderer's strategies, and writes each as a PNG. */
final class DrawingScenes implements Game {
    static final int WIDTH = 400;
    static final int HEIGHT = 300;
    static final int RED = 0xFFFF_0000;
    static final int BLUE = 0xFF00_00FF;
    static final List<Float> ZOOMS = List.of(1.33f, 1.1985f, 0.9f);
    static final int GLIDES = 6;

    /** Every texel has a colour of its own. */
    static final Sprite NUMBERED =
            Sprite.of(7, 4, IntStream.range(0, 28).map(i -> 0xFF00_8000 + 9 * i).toArray());

    private final DrawList list = new DrawList();
    private Camera camera = new Camera();

    /** Takes the strategy, the stock bundles' folder, and the folder to write to. */
    public static void main(String[] arguments) throws NoWindowException {
        DrawingScenes scenes = new DrawingScenes();
        try (Window window = Window.open("scenes", WIDTH, HEIGHT);
                Engine engine = Engine.builder()
                        .game(scenes)
                        .display(window)
                        .stockBundles(Path.of(arguments[1]))
                        .simd(false)
                        .set("plugins.khora.death-spiral.enabled=false")
                        .set("agents.render.mode.manual=" + arguments[0])
                        .start()) {
            scenes.drawAll(name -> {
                engine.step();
                try {
                    Screenshot.write(window.capture(), Path.of(arguments[2], arguments[0] + "-" + name + ".png"));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                scenes.list.clear();
                scenes.camera = new Camera();
            });
        }
    }

    @Override
    public void setUp(GameContext context) {
        context.world().addFlow(new Shown<>(Camera.class, () -> camera));
        context.world().addFlow(new Shown<>(DrawList.class, () -> list));
    }

    @Override
    public void populate(GameContext context) {}

    private record Shown<V>(Class<V> viewType, Supplier<V> view) implements Flow<V> {
        @Override
        public V project(Scope scope, V previous) {
            return view.get();
        }
    }

    private static Sprite solid(int side, int colour) {
        return Sprite.of(
                side,
                side,
                IntStream.generate(() -> colour).limit((long) side * side).toArray());
    }

    private void drawAll(Consumer<String> shoot) {
        for (float zoom : ZOOMS) {
            SpriteBatch plain = new SpriteBatch(solid(16, RED));
            SpriteBatch crowd = new SpriteBatch(solid(16, RED)).asCrowd();
            for (int tile = 0; tile < 1600; tile++) {
                plain.add(tile % 40 * 16f, Math.floorDiv(tile, 40) * 16f);
                crowd.add(tile % 40 * 16f, Math.floorDiv(tile, 40) * 16f);
            }
            for (SpriteBatch batch : List.of(plain, crowd)) {
                camera.zoom(zoom).lookAt(300.3f, 299.6f);
                list.sprites(Anchor.WORLD, batch);
                shoot.accept("tiles-" + zoom + "-" + batch.isCrowd());
            }
        }
        for (int turn = 0; turn < 8; turn++) {
            list.sprite(
                    Anchor.TOP_LEFT,
                    NUMBERED,
                    20 + 20.25f * turn,
                    20.5f,
                    (float) (turn * Math.PI / 2),
                    turn < 4 ? 1 : -1,
                    1,
                    Painter.WHITE);
        }
        shoot.accept("turns");
        for (int glide = 0; glide < GLIDES; glide++) {
            camera.snapToPixels(true).lookAt(glide * 0.3f, 0);
            list.sprite(Anchor.WORLD, solid(2, RED), 0, 0);
            list.sprite(Anchor.WORLD, solid(2, BLUE), 20.5f, 0);
            shoot.accept("glide-" + glide);
        }
        for (int sign : new int[] {1, -1}) {
            list.rectangle(Anchor.TOP_LEFT, 30 - 10f * sign, 30 - 5f * sign, 20f * sign, 10f * sign, RED);
            list.circle(Anchor.CENTRE, 0, 0, 9f * sign, BLUE);
            list.line(Anchor.CENTRE, 20, 20, 60, 20, 4f * sign, RED);
            list.text(Anchor.TOP_LEFT, 0, 60, sign, BLUE, sign > 0 ? "a\nb   c" : "a\r\nb\tc");
            shoot.accept("sign" + sign);
        }
        for (Scaling scaling : Scaling.values()) {
            camera.virtualSize(80, 120, scaling).background(BLUE);
            list.rectangle(Anchor.TOP_LEFT, -50, -50, 60, 60, RED);
            shoot.accept("virtual-" + scaling);
        }
        drawEffects();
        shoot.accept("effects");
        TextStyle style =
                Font.load(DrawingScenes.class, "/dejavu.ttf", "/japanese.ttf").sized(22);
        list.text(Anchor.TOP_LEFT, 5, 5, style, Painter.WHITE, "Größe señor Привет 日本語 €");
        list.text(Anchor.TOP_LEFT, 5, 105, style, Painter.WHITE, "日");
        list.text(Anchor.TOP_LEFT, 105, 105, style, Painter.WHITE, "本");
        shoot.accept("text");
        camera.background(BLUE);
        for (int bits : new int[] {1, 2, 4}) {
            list.sprite(Anchor.TOP_LEFT, Sprite.load(DrawingScenes.class, "/grey" + bits + ".png"), 1, bits + 0.5f);
        }
        shoot.accept("grey");
    }

    private void drawEffects() {
        list.clip(Anchor.TOP_LEFT, 30, 20, -20, -10);
        list.rectangle(Anchor.TOP_LEFT, 0, 0, 100, 100, RED);
        SpriteBatch crowd = new SpriteBatch(solid(8, BLUE)).asCrowd();
        crowd.add(10, 10);
        list.sprites(Anchor.TOP_LEFT, crowd);
        list.unclip();
        list.rectangle(Anchor.TOP_LEFT, 100, 0, 10, 10, 0xFFC0_4000);
        list.blend(Blend.ADD);
        list.rectangle(Anchor.TOP_LEFT, 100, 0, 10, 10, 0xFFC0_4040);
        list.blend(Blend.NORMAL);
        list.filter(Filter.LINEAR);
        list.sprite(
                Anchor.TOP_LEFT,
                Sprite.of(2, 1, new int[] {0xFF00_FF00, 0x00FF_0000}),
                200,
                50,
                0,
                50,
                10,
                Painter.WHITE);
        list.sprite(Anchor.TOP_LEFT, NUMBERED, 200, 200, 0.4f, 13, 11, 0xC0FF_FFFF);
        list.filter(Filter.NEAREST);
        list.sprite(Anchor.TOP_LEFT, NUMBERED, 320, 200, 0.7f, 9, 9, Painter.WHITE);
    }
}
