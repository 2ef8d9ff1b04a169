package khora.api.schedule;

import khora.api.ecs.Snapshot;

/**
 * Runs fixed steps again from a snapshot, as rollback netcode does when an input turns out other than predicted.
 *
 * {@snippet :
 * Resimulator resimulator = schedule.resimulator();
 * schedule.system("receive").in(Phase.INPUT).runExclusive((frame, world) -> {
 *     if (inputs.takeCorrections()) {
 *         resimulator.runFrom(lastConfirmed);
 *     }
 * });
 * }
 */
public interface Resimulator {
    /**
     * Restores a snapshot, and runs the fixed steps from there up to the world's present step. Call it between frames, from
     * posted work, or from an exclusive system in the input or update phases.
     *
     * <p>Those steps see no keys held, so they take their input from the game's own record of it. What they ask for that
     * reaches outside the world is dropped: sound effects, posted work, saves, loads, changes to the window and quitting. A
     * reader that is used only outside the steps sees each event once, however often its step runs.
     *
     * @throws IllegalArgumentException if the snapshot is of a later step, or more than 600 steps old
     * @throws IllegalStateException if it is called from anywhere else
     */
    void runFrom(Snapshot snapshot);
}
