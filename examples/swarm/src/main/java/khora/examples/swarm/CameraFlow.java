package khora.examples.swarm;

import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.render.Camera;
import org.jspecify.annotations.Nullable;

/** Keeps the hero in the middle of the screen. */
final class CameraFlow implements Flow<Camera> {
    @Override
    public Class<Camera> viewType() {
        return Camera.class;
    }

    @Override
    public Camera project(Scope scope, @Nullable Camera previous) {
        HeroColumn hero = scope.readSingleton(HeroColumn.TYPE);
        return (previous != null ? previous : new Camera().background(Art.GROUND)).lookAt(hero.x(0), hero.y(0));
    }
}
