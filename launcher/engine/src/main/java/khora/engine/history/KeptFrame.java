package khora.engine.history;

import java.util.List;
import java.util.Map;
import java.util.Set;
import khora.api.spi.FrameInputs;
import khora.api.spi.Injection;
import khora.dcc.link.GrantedBudget;
import khora.engine.input.InputState;
import khora.engine.settings.AgentSettings;

/**
 * All that one frame took from outside the world.
 *
 * @param firstStep the world's step when its systems began
 * @param elapsedNanos the time that it advanced by, on top of {@code accumulated}
 * @param injections what came in before its systems
 * @param repeatable false if a system restored or loaded the world, which follows from something that is not kept
 */
record KeptFrame(
        long firstStep,
        FrameInputs inputs,
        long elapsedNanos,
        long accumulated,
        InputState.Sample input,
        List<Injection> injections,
        Conditions conditions,
        boolean repeatable) {
    /**
     * What seldom changes. Frames share one instance for as long as it holds.
     *
     * @param agents the names of the running agents
     * @param budgets those of the agents whose strategy changes the simulation
     * @param code counts the changes of agents and the reloads of the game
     * @param game counts the reloads alone
     */
    record Conditions(
            Set<String> agents,
            Map<String, GrantedBudget> budgets,
            AgentSettings.Values settings,
            int code,
            int game) {}

    KeptFrame withSteps(int steps) {
        return new KeptFrame(
                firstStep,
                inputs.withSteps(steps),
                elapsedNanos,
                accumulated,
                input,
                injections,
                conditions,
                repeatable);
    }
}
