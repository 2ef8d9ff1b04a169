package khora.engine.history;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import khora.api.ecs.Entity;
import khora.api.spi.StateDump;
import khora.api.spi.StateDump.Difference;
import khora.engine.history.SystemOutputs.Output;
import org.jspecify.annotations.Nullable;

/** Finds the first piece of work whose output differs between two runs of the same frames, and says what differs. */
final class SyncComparison {
    private final Function<@Nullable String, String> ownerOfAgent;

    /** The first system whose commands, events, reductions or mode have differed. They are at fault only if a value then differs too. */
    private @Nullable Output suspect;

    SyncComparison(Function<@Nullable String, String> ownerOfAgent) {
        this.ownerOfAgent = ownerOfAgent;
    }

    Optional<String> firstDifference(List<SystemOutputs> original, List<SystemOutputs> again) {
        for (int frame = 0; frame < again.size(); frame++) {
            List<Output> first = original.get(frame).outputs;
            List<Output> second = again.get(frame).outputs;
            for (int i = 1; i < second.size(); i++) {
                Optional<Difference> difference = compare(first, second, i);
                if (difference.isPresent()) {
                    Difference found = difference.get();
                    boolean notRestored = original.getFirst()
                            .outputs
                            .getFirst()
                            .world()
                            .differences(again.getFirst().outputs.getFirst().world())
                            .findAny()
                            .isPresent();
                    return Optional.of(describe(first.get(i), found) + ". "
                            + (notRestored
                                    ? sharedObject(original, again)
                                    : "Look for a clock, a static field, or other state that is not in the world"));
                }
                if (suspect == null && first.get(i).commands() != second.get(i).commands()) {
                    suspect = first.get(i);
                }
            }
        }
        return Optional.empty();
    }

    /** Compares only what the piece has changed in either run, since an object may differ from the restore on. */
    private static Optional<Difference> compare(List<Output> first, List<Output> second, int i) {
        StateDump world = first.get(i).world();
        StateDump other = second.get(i).world();
        if (first.get(i).kind() == SystemOutputs.Kind.END) {
            return world.differences(other).findFirst();
        }
        Set<String> changed = new HashSet<>(world.changedSince(first.get(i - 1).world()));
        changed.addAll(other.changedSince(second.get(i - 1).world()));
        return world.differences(other, changed).findFirst();
    }

    private String describe(Output output, Difference difference) {
        String values =
                (difference.entity() == Entity.NO_ID ? "" : new Entity(difference.entity()) + ", ") + difference.field()
                        + " was " + difference.first() + " and is " + difference.second() + " when run again";
        if (suspect != null) {
            return "in step " + suspect.step() + ", " + name(suspect)
                    + " is the first whose output differs, in its commands, events, reductions or mode. The first value differs in step "
                    + output.step() + (output.kind() == SystemOutputs.Kind.SYSTEM ? ", after " + name(output) : "")
                    + ": " + values;
        }
        return "in step " + output.step() + ", "
                + switch (output.kind()) {
                    case SYSTEM -> name(output) + " is the first whose output differs";
                    case FENCE -> "a hook differs at the fence after the system \"" + output.system() + "\"";
                    case MODE_ACTIONS -> "an action of onEnter or onExit differs";
                    case START, END ->
                        "a flow or a system that only renders has changed the simulation, and is not run again";
                }
                + ": " + values;
    }

    private String name(Output output) {
        return "the system \"" + output.system() + "\" of " + ownerOfAgent.apply(output.agent());
    }

    private static String sharedObject(List<SystemOutputs> original, List<SystemOutputs> again) {
        Difference kept = original.getFirst()
                .outputs
                .getFirst()
                .world()
                .differences(again.getFirst().outputs.getFirst().world())
                .findFirst()
                .orElseThrow();
        return "The rewind did not bring back " + kept.field()
                + ", whose object is shared with snapshots and was changed in place. Mark the field @Copied, or make it an inline array";
    }
}
