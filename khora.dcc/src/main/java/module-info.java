import org.jspecify.annotations.NullMarked;

/**
 * The Dynamic Control Core (DCC). It reads frame telemetry, asks heuristics for advice, and gives each agent a budget.
 * It contains no heuristic of its own and never sees the world. Start at {@link khora.dcc.ControlCore}.
 *
 * <ul>
 *   <li>{@code link}: the data that passes between the frame thread and the DCC's thread.
 *   <li>{@code metrics}: the recent frames and sensor readings that heuristics read.
 *   <li>{@code analysis}: runs the heuristics and the layout advisors.
 *   <li>{@code cost}: learns what strategies cost.
 *   <li>{@code arbitration}: finds the best strategies that fit a budget.
 *   <li>{@code negotiation}: decides when to change strategies, and issues the budgets.
 *   <li>{@code guard}: calls plugins that may throw or hang.
 *   <li>{@code capture}: writes a real run as a scenario, and reads its frames back.
 *   <li>{@code simulator}: runs all of this on a virtual clock. It is the only package for users.
 * </ul>
 */
@NullMarked
@SuppressWarnings("module") // The engine is built after this module.
module khora.dcc {
    requires transitive khora.api;
    requires de.siegmar.fastcsv;
    requires khora.formats;
    requires org.jctools.core;
    requires org.jctools.core.jdk11;
    requires org.slf4j;
    requires tools.jackson.core;

    exports khora.dcc.simulator;
    exports khora.dcc to
            khora.engine;
    exports khora.dcc.analysis to
            khora.engine;
    exports khora.dcc.capture to
            khora.cli,
            khora.engine;
    exports khora.dcc.guard to
            khora.engine;
    exports khora.dcc.link to
            khora.engine;
}
