package khora.ecs.query;

import java.lang.ref.WeakReference;
import java.util.List;
import khora.ecs.storage.Sweep;

/** Finds out which of the game's methods is asking a block for a column. */
final class Callers {
    /** More than lie between a loop body and its helpers; it only bounds the walk. */
    private static final int MAX_FRAMES = 16;

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private Callers() {}

    /** Returns the methods from the caller of the block up to the body that the query or the scheduler called. */
    static List<Sweep.Caller> find() {
        return WALKER.walk(frames -> frames.dropWhile(Callers::isDriver)
                .takeWhile(frame -> !isDriver(frame))
                .limit(MAX_FRAMES)
                .map(frame -> new Sweep.Caller(
                        new WeakReference<>(frame.getDeclaringClass()), frame.getMethodName(), frame.getDescriptor()))
                .toList());
    }

    private static boolean isDriver(StackWalker.StackFrame frame) {
        String name = frame.getDeclaringClass().getPackageName();
        return name.equals(Callers.class.getPackageName()) || name.equals("khora.scheduler.execution");
    }
}
