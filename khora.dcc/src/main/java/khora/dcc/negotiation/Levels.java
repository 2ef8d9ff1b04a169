package khora.dcc.negotiation;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.Strategy;

/** Turns a continuous strategy into a few discrete ones, which the arbiter then treats like any others. */
final class Levels {
    /** The most steps that a range is cut into. Finer ones would differ by less than a measurement's noise. */
    private static final int MAX_STEPS = 32;

    private Levels() {}

    /**
     * Returns the quotes, with each continuous one replaced by the levels that it may move to: the ends of its range,
     * and those a whole number of steps from the granted level. A step is at least the dead band.
     */
    static List<Strategy> of(List<Strategy> quotes, Strategy granted) {
        return quotes.stream()
                .flatMap(quote -> quote.isContinuous()
                        ? around(quote.name().equals(granted.name()) ? quote.at(granted.level()) : quote)
                        : Stream.of(quote))
                .toList();
    }

    private static Stream<Strategy> around(Strategy current) {
        double step = Math.max(current.deadBand(), (current.maxLevel() - current.minLevel()) / MAX_STEPS);
        int below = (int) Math.ceil((current.level() - current.minLevel()) / step);
        int above = (int) Math.ceil((current.maxLevel() - current.level()) / step);
        return IntStream.rangeClosed(-below, above).mapToObj(steps -> current.at(current.level() + steps * step));
    }

    /** Returns whether two quotes are of the same strategy at the same level. */
    static boolean same(Strategy one, Strategy other) {
        return one.name().equals(other.name()) && one.level() == other.level();
    }
}
