package khora.engine.game;

import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import khora.api.ecs.Registration;
import khora.api.ecs.World;
import khora.api.schedule.Phase;
import khora.api.schedule.Reduction;
import khora.api.schedule.Resimulator;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.api.spi.Owner;

/**
 * The schedule as one version of a game sees it. A game's workers and its own threads may post work and set the mode
 * without having entered its owner, so this says whose those calls are.
 */
record GameSchedule(Schedule schedule, Owner owner) implements Schedule {
    @Override
    public SystemBuilder system(String name) {
        return owner.call(() -> schedule.system(name));
    }

    @Override
    public Phase addPhaseBefore(Phase anchor, String name) {
        return owner.call(() -> schedule.addPhaseBefore(anchor, name));
    }

    @Override
    public Phase addPhaseAfter(Phase anchor, String name) {
        return owner.call(() -> schedule.addPhaseAfter(anchor, name));
    }

    @Override
    public String mode() {
        return schedule.mode();
    }

    @Override
    public void setMode(String mode) {
        if (!owner.isClosed()) {
            schedule.setMode(mode);
        }
    }

    @Override
    public Registration onEnter(String mode, Consumer<World> action) {
        return owner.call(() -> schedule.onEnter(mode, action));
    }

    @Override
    public Registration onExit(String mode, Consumer<World> action) {
        return owner.call(() -> schedule.onExit(mode, action));
    }

    @Override
    public boolean post(Consumer<World> work) {
        Owner previous = owner.enter();
        try {
            return schedule.post(work);
        } finally {
            previous.enter();
        }
    }

    @Override
    public Reduction reduction(double identity, DoubleBinaryOperator combine) {
        return schedule.reduction(identity, combine);
    }

    @Override
    public <S> Supplier<S> perWorker(Supplier<S> factory) {
        return schedule.perWorker(factory);
    }

    @Override
    public Resimulator resimulator() {
        return schedule.resimulator();
    }

    @Override
    public int workers() {
        return schedule.workers();
    }
}
