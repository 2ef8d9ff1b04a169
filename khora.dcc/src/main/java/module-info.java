import org.jspecify.annotations.NullMarked;

/**
 * The Dynamic Control Core: telemetry in, heuristics, arbitration, budgets out. Start at {@link khora.dcc.ControlCore}.
 * It holds no heuristic of its own and never sees the world.
 */
@NullMarked
@SuppressWarnings("module") // The engine is built after this module.
module khora.dcc {
    requires transitive khora.api;
    requires org.jctools.core;
    requires org.jctools.core.jdk11;
    requires org.slf4j;

    exports khora.dcc to
            khora.engine;
}
