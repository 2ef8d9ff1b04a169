package khora.examples.platformer;

import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.render.Camera;
import khora.api.render.Scaling;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.Progress;
import org.jspecify.annotations.Nullable;

/** Publishes the camera: on the focus, and never past the level's edges. On the title it drifts along the level. */
final class CameraFlow implements Flow<Camera> {
    final Camera camera = new Camera()
            .virtualSize(Platformer.WIDTH, Platformer.HEIGHT, Scaling.FIT)
            .snapToPixels(true);

    private final Levels levels;

    CameraFlow(Levels levels) {
        this.levels = levels;
    }

    @Override
    public Class<Camera> viewType() {
        return Camera.class;
    }

    @Override
    public Camera project(Scope scope, @Nullable Camera previous) {
        Levels.Level level = levels.current(scope);
        Focus focus = scope.singleton(Focus.class);
        float halfWidth = Platformer.WIDTH / 2f;
        float halfHeight = Platformer.HEIGHT / 2f;
        boolean drifts = !scope.isAlive(scope.singleton(Progress.class).hero());
        float x = drifts ? level.width() * (float) (1 - Math.cos(scope.step() / 2000.0)) / 3 + halfWidth : focus.x();
        return camera.background(level.map().background())
                .lookAt(
                        Math.clamp(x, halfWidth, level.width() - halfWidth),
                        Math.clamp(focus.y(), halfHeight, Levels.HEIGHT - halfHeight));
    }
}
