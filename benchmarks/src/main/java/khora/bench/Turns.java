package khora.bench;

import java.util.Arrays;
import java.util.List;

/** Times several pieces of work in turn, so that a machine whose speed drifts treats them alike. */
final class Turns {
    private Turns() {}

    /** Returns, for each piece of work, the milliseconds of each of its runs. */
    static double[][] time(int runs, int runsPerTurn, List<Runnable> work) {
        double[][] millis = new double[work.size()][runs];
        for (int first = 0; first < runs; first += runsPerTurn) {
            for (int piece = 0; piece < work.size(); piece++) {
                for (int run = first; run < Math.min(runs, first + runsPerTurn); run++) {
                    long start = System.nanoTime();
                    work.get(piece).run();
                    millis[piece][run] = (System.nanoTime() - start) / 1e6;
                }
            }
        }
        return millis;
    }

    /** Returns the median of the second half. The first is the warm-up. */
    static double laterMedian(double[] values) {
        double[] later =
                Arrays.stream(values, values.length / 2, values.length).sorted().toArray();
        return later[later.length / 2];
    }
}
