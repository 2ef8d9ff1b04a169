package khora.examples.frost;

import java.util.Map;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.examples.swarm.HeroColumn;
import org.jspecify.annotations.Nullable;

/** Draws the ring as bands of ice crystals. */
final class RingFlow implements Flow<DrawList> {
    private static final int CRYSTALS_PER_BAND = 120;
    private static final float BAND_SPACING = 14;
    private static final Sprite CRYSTAL = Sprite.drawn(Map.of('w', 0xFFFF_FFFF, 'b', 0xC080_D8FF), """
            b..b..b
            .b.w.b.
            ..www..
            bwwwwwb
            ..www..
            .b.w.b.
            b..b..b
            """);

    private final SpriteBatch crystals = new SpriteBatch(CRYSTAL);

    int bands = 1;

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        HeroColumn hero = scope.readSingleton(HeroColumn.TYPE);
        float outer = scope.readSingleton(NovaColumn.TYPE).radius(0);
        crystals.clear();
        for (int band = 0; band < bands && outer > band * BAND_SPACING; band++) {
            float radius = outer - band * BAND_SPACING;
            for (int i = 0; i < CRYSTALS_PER_BAND; i++) {
                double angle = 2 * Math.PI * (i + 0.5 * band) / CRYSTALS_PER_BAND;
                crystals.add(
                        hero.x(0) + radius * (float) Math.cos(angle), hero.y(0) + radius * (float) Math.sin(angle));
            }
        }
        DrawList list = previous != null ? previous : new DrawList();
        list.clear();
        list.sprites(Anchor.WORLD, crystals);
        return list;
    }
}
