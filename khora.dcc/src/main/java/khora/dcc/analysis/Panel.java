package khora.dcc.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Telemetry;
import khora.api.spi.Notice;
import khora.api.spi.Offered;

/** Asks each heuristic once a tick. One that fails is left out of that tick. Owned by the DCC's thread. */
public final class Panel {
    private final Consumer<Notice> notices;

    /** Those whose alert or failure has been passed on, and is not again while it lasts. */
    private Set<Offered<Heuristic>> alerting = Set.of();

    public Panel(Consumer<Notice> notices) {
        this.notices = notices;
    }

    public Verdict consult(List<Offered<Heuristic>> heuristics, Telemetry telemetry) {
        List<Verdict.Opinion> opinions = new ArrayList<>();
        Set<Offered<Heuristic>> stillAlerting = new HashSet<>();
        for (Offered<Heuristic> heuristic : heuristics) {
            Advice advice = ask(heuristic.service(), telemetry);
            opinions.add(new Verdict.Opinion(heuristic.source(), advice));
            if (advice.isAlert()) {
                stillAlerting.add(heuristic);
                if (!alerting.contains(heuristic)) {
                    notices.accept(Notice.of("alert", heuristic.source(), advice.reason()));
                }
            }
        }
        alerting = stillAlerting;
        return new Verdict(opinions);
    }

    private static Advice ask(Heuristic heuristic, Telemetry telemetry) {
        try {
            return requireNonNull(heuristic.advise(telemetry), "it returned null, not Advice.NONE");
        } catch (Throwable e) {
            return Advice.because("its heuristic failed and is left out: " + e).alert();
        }
    }
}
