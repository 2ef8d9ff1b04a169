package khora.cli.control;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Makes scenarios of a kind with random agents, rates, noise and wrong quotes, so that the DCC is not tuned to a few. */
enum RandomScenario {
    STEADY,
    HITCHES,
    RAMP,
    SLOWDOWN,
    FIREFIGHT,
    BURSTS,
    FLURRIES,
    STRADDLE;

    private static final int SECONDS = 60;
    private static final double[] RATES = {30, 60, 60, 90, 120, 144};
    private static final double[] NOISES = {0, 0.02, 0.05, 0.05, 0.1, 0.15};

    String toml(long seed) {
        SplittableRandom random = new SplittableRandom(seed * 31 + name().length());
        double fps = RATES[random.nextInt(RATES.length)];
        double noise = NOISES[random.nextInt(NOISES.length)];
        double frame = 1e3 / fps;
        double host = frame * random.nextDouble(0.08, 0.25);
        StringBuilder toml = new StringBuilder("seconds = %d\nfps = %s\nseed = %d\nnoise = %s\nhost_ms = %s\n"
                .formatted(SECONDS, fps, seed, noise, hostCurve(host, frame, random)));
        double[] weights = random.doubles(this == STRADDLE ? 1 : random.nextInt(3, 7), 0.15, 1)
                .map(weight -> weight * weight)
                .toArray();
        double allAtBest =
                (frame - host) * (this == STRADDLE ? random.nextDouble(0.85, 1.1) : random.nextDouble(0.9, 1.4));
        for (int agent = 0; agent < weights.length; agent++) {
            double bias = random.nextDouble(0.5, 2);
            toml.append("[[agents]]\nname = \"a%d\"\npriority = %s\nbias = %s\nload = %s\nstrategies = [%s]\n"
                    .formatted(
                            agent,
                            random.nextBoolean() ? 1 : random.nextDouble(0.5, 2),
                            bias,
                            loadCurve(agent),
                            strategies(
                                    allAtBest
                                            * weights[agent]
                                            / Arrays.stream(weights).sum()
                                            / bias,
                                    random)));
        }
        for (int at = 10; this == HITCHES && at < SECONDS; at += 10) {
            toml.append("[[events]]\nat = %s\nhitch_ms = %s\n"
                    .formatted(at + random.nextDouble(), frame * Math.pow(50, random.nextDouble())));
        }
        return toml.toString();
    }

    private String hostCurve(double host, double frame, SplittableRandom random) {
        if (this != FIREFIGHT && this != BURSTS && this != FLURRIES) {
            return String.valueOf(host);
        }
        StringJoiner curve = new StringJoiner(", ", "[", "]");
        for (double at = 10; at < SECONDS - 5; at += secondsBetweenPeaks(random)) {
            double end = at + secondsOfPeak(random);
            double peak = host + frame * random.nextDouble(0.1, 0.35);
            curve.add("[%s, %s], [%s, %s], [%s, %s], [%s, %s]".formatted(at, host, at, peak, end, peak, end, host));
        }
        return curve.toString();
    }

    private double secondsBetweenPeaks(SplittableRandom random) {
        return switch (this) {
            case BURSTS -> random.nextDouble(14, 20);
            case FLURRIES -> random.nextDouble(1, 4);
            default -> SECONDS;
        };
    }

    private double secondsOfPeak(SplittableRandom random) {
        return switch (this) {
            case BURSTS -> random.nextDouble(1, 5);
            case FLURRIES -> random.nextDouble(0.05, 0.9);
            default -> 15;
        };
    }

    private String loadCurve(int agent) {
        if (this == SLOWDOWN) {
            return "[[0, 1], [50, 1.4]]";
        }
        return this == RAMP && agent == 0 ? "[[0, 1], [30, 2.5], [35, 2.5], [55, 1.5]]" : "1";
    }

    private static String strategies(double dearest, SplittableRandom random) {
        int count = random.nextInt(2, 5);
        double cheapest = random.nextDouble(0.15, 0.3);
        double worst = random.nextDouble(0.25, 0.5);
        return IntStream.range(0, count)
                .mapToObj(i -> "{ name = \"s%d\", quote_ms = %s, quality = %s }"
                        .formatted(
                                i,
                                dearest * Math.pow(cheapest, 1 - i / (count - 1.0)),
                                Math.min(1, worst + (1 - worst) * i / (count - 1))))
                .collect(joining(", "));
    }
}
