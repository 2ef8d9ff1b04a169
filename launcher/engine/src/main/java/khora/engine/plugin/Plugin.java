package khora.engine.plugin;

import java.util.List;
import java.util.stream.Stream;
import khora.api.control.Heuristic;
import khora.api.control.Sensor;
import khora.api.settings.Setting;
import khora.api.spi.Offered;
import khora.dcc.trace.Entry;
import khora.engine.agent.Applicant;

/**
 * What one started bundle offers.
 *
 * @param settings all that its extensions declare
 */
public record Plugin(
        Entry.Jar jar,
        String file,
        List<Offered<Heuristic>> heuristics,
        List<Offered<Sensor>> sensors,
        List<Applicant> agents,
        List<Setting<?>> settings) {
    public String name() {
        return jar.name();
    }

    public Stream<Offered<?>> extensions() {
        return Stream.of(
                        heuristics,
                        sensors,
                        agents.stream().map(Applicant::offer).toList())
                .flatMap(List::stream);
    }
}
