package khora.examples.server.duel;

import java.util.List;
import khora.api.agent.Agent;
import khora.api.agent.AgentContext;
import khora.api.agent.AgentProfile;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.ecs.Query;
import khora.api.schedule.Phase;
import khora.examples.server.duel.Arena.Body;
import khora.examples.server.duel.Arena.Hit;
import khora.examples.server.duel.Arena.Ship;
import khora.examples.server.duel.Arena.Shot;

/** Finds the shots that hit a ship. Its two strategies differ in cost and never in result, so peers need not agree on one. */
final class Collisions implements Agent {
    static final String EVERY_SHOT = "every-shot";
    static final String NEAR_SHOTS = "near-shots";

    private static final float REACH = 3;

    private boolean skipsFarShots;

    @Override
    public AgentProfile profile() {
        return AgentProfile.named("collisions").withPhases(Phase.SIMULATE);
    }

    @Override
    public List<Strategy> quote(Workload workload) {
        return List.of(Strategy.of(NEAR_SHOTS, 0.01, 0.5), Strategy.of(EVERY_SHOT, 0.02, 1));
    }

    @Override
    public void apply(Budget budget) {
        skipsFarShots = budget.strategy().equals(NEAR_SHOTS);
    }

    @Override
    public void join(AgentContext context) {
        Query ships = context.query().reads(Body.class, Ship.class).build();
        context.schedule()
                .system("collide")
                .reads(Body.class, Shot.class)
                .mayRead(Ship.class)
                .run((_, block) -> block.each(
                        Body.class,
                        Shot.class,
                        (shotRow, at, shot) -> ships.forEach(
                                block,
                                near -> near.each(Body.class, Ship.class, (shipRow, body, ship) -> {
                                    if (ship.player() != shot.player() && touch(at, body)) {
                                        block.commands().despawn(shotRow.entity());
                                        block.commands().send(new Hit(shipRow.entity()));
                                    }
                                }))));
    }

    private boolean touch(Body a, Body b) {
        float across = a.x() - b.x();
        float down = a.y() - b.y();
        return !(skipsFarShots && Math.abs(across) > REACH) && across * across + down * down < REACH * REACH;
    }
}
