package khora.examples.swarm;

import java.util.List;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.GameContext;
import khora.api.game.Performance;
import khora.api.render.Anchor;
import khora.api.render.DrawList;
import khora.api.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/** Draws the engine's performance figures, the key bindings, and a banner while the game is paused or over. */
final class StatusFlow implements Flow<DrawList> {
    private static final int GOOD = 0xFF58_D070;
    private static final int TRACK = 0xFF28_303E;
    private static final float WIDTH = 276;
    private static final float LINE = 21;

    /** The weight of each frame in the moving average of the frame time. The raw figure changes too fast to read. */
    private static final double SMOOTHING = 0.08;

    private final Performance performance;
    private final Schedule schedule;
    private final GameControls controls;
    private final String help;
    private final StringBuilder line = new StringBuilder(128);
    private double workMs;

    StatusFlow(GameContext context, GameControls controls, boolean showsKeys) {
        this.help = showsKeys ? "WASD move  click aim  wheel zoom  P pause  R restart  F5 save  F9 load" : "P pause";
        this.performance = context.performance();
        this.schedule = context.schedule();
        this.controls = controls;
    }

    @Override
    public Class<DrawList> viewType() {
        return DrawList.class;
    }

    @Override
    public DrawList project(Scope scope, @Nullable DrawList previous) {
        DrawList list = (previous != null ? previous.clear() : new DrawList()).layer(HudFlow.LAYER);
        drawPerformance(list, scope.entityCount());
        String keys = controls.message().isEmpty() ? help : controls.message();
        list.rectangle(Anchor.BOTTOM_LEFT, HudFlow.MARGIN, -46, 12f * keys.length() + 20, 30, HudFlow.PANEL);
        list.text(Anchor.BOTTOM_LEFT, HudFlow.MARGIN + 10, -38, 2, HudFlow.DIM, keys);
        switch (schedule.mode()) {
            case GameControls.PAUSED -> drawBanner(list, "PAUSED", "P goes on");
            case GameControls.GAME_OVER -> drawBanner(list, "GAME OVER", "Enter starts again");
            default -> {}
        }
        return list;
    }

    private void drawPerformance(DrawList list, int entities) {
        List<String> agents = performance.agents();
        double targetMs = performance.targetMs();
        workMs += SMOOTHING * (performance.workMs() - workMs);
        float left = -2 * HudFlow.MARGIN - WIDTH;
        list.rectangle(
                Anchor.TOP_RIGHT,
                left - HudFlow.MARGIN,
                HudFlow.MARGIN,
                WIDTH + 2 * HudFlow.MARGIN,
                88 + LINE * agents.size(),
                HudFlow.PANEL);

        start("work");
        appendTenths(workMs).append('/');
        list.text(
                Anchor.TOP_RIGHT,
                left,
                30,
                2,
                HudFlow.TEXT,
                appendTenths(targetMs).append(" ms"));
        list.rectangle(Anchor.TOP_RIGHT, left, 52, WIDTH, 8, TRACK);
        list.rectangle(
                Anchor.TOP_RIGHT,
                left,
                52,
                WIDTH * (float) Math.min(1, workMs / targetMs),
                8,
                workMs > targetMs ? HudFlow.HEALTH : GOOD);
        list.text(Anchor.TOP_RIGHT, left, 72, 2, HudFlow.TEXT, start("entities").append(entities));
        for (int i = 0; i < agents.size(); i++) {
            list.text(
                    Anchor.TOP_RIGHT,
                    left,
                    72 + LINE * (i + 1),
                    2,
                    HudFlow.DIM,
                    start(agents.get(i)).append(performance.strategyOf(agents.get(i))));
        }
    }

    private StringBuilder start(String label) {
        line.setLength(0);
        return line.append(label).repeat(' ', Math.max(1, 9 - label.length()));
    }

    private StringBuilder appendTenths(double value) {
        long tenths = Math.round(value * 10);
        return line.append(tenths / 10).append('.').append(tenths % 10);
    }

    private static void drawBanner(DrawList list, String title, String hint) {
        list.rectangle(Anchor.CENTRE, -220, -150, 440, 116, HudFlow.PANEL);
        list.text(Anchor.CENTRE, -18f * title.length(), -130, 6, HudFlow.GOLD, title);
        list.text(Anchor.CENTRE, -6f * hint.length(), -68, 2, HudFlow.TEXT, hint);
    }
}
