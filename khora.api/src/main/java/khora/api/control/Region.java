package khora.api.control;

import java.util.HashMap;
import java.util.Map;

/** A box in the world within which some agents have other priorities. Where regions overlap, the highest counts. Immutable. */
public final class Region {
    private final float[] least;
    private final float[] most;
    private final Map<String, Double> priorities;

    private Region(float[] least, float[] most, Map<String, Double> priorities) {
        this.least = least;
        this.most = most;
        this.priorities = Map.copyOf(priorities);
    }

    /** Returns a region between two opposite corners, at any z. */
    public static Region rectangle(float x1, float y1, float x2, float y2) {
        return box(x1, y1, Float.NEGATIVE_INFINITY, x2, y2, Float.POSITIVE_INFINITY);
    }

    /** Returns a region between two opposite corners. */
    public static Region box(float x1, float y1, float z1, float x2, float y2, float z2) {
        return new Region(
                new float[] {Math.min(x1, x2), Math.min(y1, y2), Math.min(z1, z2)},
                new float[] {Math.max(x1, x2), Math.max(y1, y2), Math.max(z1, z2)},
                Map.of());
    }

    /** Returns a copy in which an agent has this priority. */
    public Region withPriority(String agent, double priority) {
        if (!(priority > 0 && Double.isFinite(priority))) {
            throw new IllegalArgumentException("The priority of " + agent + " must be above 0, not " + priority + ".");
        }
        Map<String, Double> changed = new HashMap<>(priorities);
        changed.put(agent, priority);
        return new Region(least, most, changed);
    }

    /** Says whether a point is inside or on the edge. */
    public boolean contains(float x, float y, float z) {
        return x >= least[0] && x <= most[0] && y >= least[1] && y <= most[1] && z >= least[2] && z <= most[2];
    }

    /** Returns the priorities, by the agent's name. */
    public Map<String, Double> priorities() {
        return priorities;
    }
}
