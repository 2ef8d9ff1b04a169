import org.jspecify.annotations.NullMarked;

/**
 * The frame: phases, the dependency graph, workers, chunking and pacing. Start at {@link khora.scheduler.Scheduler}.
 *
 * <p>{@code declaration} holds what was declared, {@code graph} orders it, and {@code execution} runs it.
 */
@NullMarked
module khora.scheduler {
    requires transitive khora.api;
    requires org.jctools.core;
    requires org.jctools.core.jdk11;
    requires org.slf4j;

    exports khora.scheduler;
}
