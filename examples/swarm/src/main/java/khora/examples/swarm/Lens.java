package khora.examples.swarm;

import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.GameContext;
import khora.api.game.Input;
import khora.api.game.Screen;
import khora.api.render.Camera;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Arena;
import org.jspecify.annotations.Nullable;

/** The camera. It follows the hero and zooms with the mouse wheel or, as an overview, shows the whole arena. */
final class Lens implements Flow<Camera> {
    private static final float[] ZOOMS = {0.25f, 0.35f, 0.5f, 0.7f, 1, 1.5f, 2, 3};

    /** Enemies appear up to this far outside the arena. */
    private static final float OVERVIEW_MARGIN = 160;

    private final Input input;
    private final Screen screen;
    private final boolean overview;
    private float zoomIndex = 4;
    private float arenaRadius = 1;

    Lens(GameContext context, boolean overview) {
        this.overview = overview;
        input = context.input();
        screen = context.screen();
    }

    void schedule(Schedule schedule) {
        schedule.system("zoom")
                .in(Phase.INPUT)
                .mayRead(Arena.class)
                .mutates(this)
                .runOnce((frame, scope) -> {
                    zoomIndex = Math.clamp(zoomIndex + input.wheel(frame), 0, ZOOMS.length - 1);
                    arenaRadius = scope.readSingleton(ArenaColumn.TYPE).radius(0);
                });
    }

    boolean isOverview() {
        return overview;
    }

    private float zoom() {
        return overview
                ? Math.max(1, Math.min(screen.width(), screen.height())) / (2 * (arenaRadius + OVERVIEW_MARGIN))
                : ZOOMS[Math.round(zoomIndex)];
    }

    /** Returns the x of the point in the middle of the screen. */
    float centreX(Scope scope) {
        return overview ? 0 : scope.readSingleton(HeroColumn.TYPE).x(0);
    }

    float centreY(Scope scope) {
        return overview ? 0 : scope.readSingleton(HeroColumn.TYPE).y(0);
    }

    /** Returns half the width of the visible area, in world units. */
    float halfWidth() {
        return screen.width() / zoom() / 2;
    }

    float halfHeight() {
        return screen.height() / zoom() / 2;
    }

    @Override
    public Class<Camera> viewType() {
        return Camera.class;
    }

    @Override
    public Camera project(Scope scope, @Nullable Camera previous) {

        return (previous != null ? previous : new Camera().background(Sprites.GROUND))
                .lookAt(centreX(scope), centreY(scope))
                .zoom(zoom());
    }
}
