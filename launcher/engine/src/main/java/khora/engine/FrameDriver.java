package khora.engine;

import java.time.Duration;
import khora.api.ecs.World;
import khora.api.spi.Notice;
import khora.dcc.ControlCore;
import khora.dcc.FrameSample;
import khora.dcc.Target;
import khora.engine.agent.Roster;
import khora.engine.agent.Workshop;
import khora.engine.report.FrameRecord;
import khora.engine.report.Journal;
import khora.engine.report.Statistics;
import khora.scheduler.FrameSummary;
import khora.scheduler.Scheduler;

/** What the engine does around each frame: takes in what other threads have decided, and sends out what it measured. */
final class FrameDriver {
    private final World world;
    private final Scheduler scheduler;
    private final Roster roster;
    private final ControlCore control;
    private final Statistics statistics;
    private final Journal journal;
    private final FrameRecord record = new FrameRecord();
    private Target target;
    private long frames;

    FrameDriver(Workshop workshop, Roster roster, ControlCore control, Statistics statistics, Journal journal) {
        this.world = workshop.world();
        this.scheduler = workshop.scheduler();
        this.roster = roster;
        this.control = control;
        this.statistics = statistics;
        this.journal = journal;
        this.target = control.target();
        scheduler.setBudget(Duration.ofNanos(target.nanos()));
    }

    long frames() {
        return frames;
    }

    long targetNanos() {
        return target.nanos();
    }

    void begin() {
        record.startNanos = System.nanoTime();
        journal.setFrame(frames);
    }

    void applyDecisions() {
        record.switches = roster.applyBudgets();
        Target latest = control.target();
        if (latest.nanos() != target.nanos()) {
            journal.accept(Notice.change(
                    "target.changed",
                    latest.source(),
                    latest.reason(),
                    target.millis(),
                    latest.millis(),
                    latest.source()));
            scheduler.setBudget(Duration.ofNanos(latest.nanos()));
        }
        target = latest;
    }

    void end(FrameSummary summary) {
        record.workNanos = System.nanoTime() - record.startNanos;
        record.targetNanos = target.nanos();
        record.quality = roster.quality();
        record.failed = summary.failures() > 0;
        FrameSample sample = control.telemetry().claim();
        if (sample != null) {
            sample.set(
                    record.workNanos / 1e6,
                    target.millis(),
                    summary.steps(),
                    summary.stepNanos() / 1e6,
                    world.entityCount());
            roster.measure(sample);
            control.telemetry().send(sample);
        }
        statistics.add(record);
        journal.setFrame(++frames);
    }
}
