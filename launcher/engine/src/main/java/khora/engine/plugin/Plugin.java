package khora.engine.plugin;

import java.util.List;
import khora.api.agent.Agent;
import khora.api.control.Heuristic;
import khora.api.control.Sensor;
import khora.api.spi.Offered;

/** What one started bundle offers. */
public record Plugin(
        String name,
        String version,
        String file,
        List<Offered<Heuristic>> heuristics,
        List<Offered<Sensor>> sensors,
        List<Offered<Agent>> agents) {}
