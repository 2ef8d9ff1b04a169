package khora.cli;

import java.math.BigDecimal;
import khora.engine.EngineBuilder;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters that say what an option takes, where picocli's own would name a Java type. */
final class Numbers {
    private Numbers() {}

    static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 0, Integer.MAX_VALUE);
        }
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 1, Integer.MAX_VALUE);
        }
    }

    static final class Workers implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 1, EngineBuilder.MAX_WORKERS);
        }
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) whole(text, 0, 65_535);
        }
    }

    static final class Seed implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return whole(text, Long.MIN_VALUE, Long.MAX_VALUE);
        }
    }

    static final class Fps implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return decimal(text, "1", String.valueOf(EngineBuilder.MAX_FPS));
        }
    }

    static final class Seconds implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return decimal(text, "0.001", "1000000000");
        }
    }

    private static long whole(String text, long least, long most) {
        try {
            long value = Long.parseLong(text.strip().replaceAll("(?<=\\d)_(?=\\d)", ""));
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException _) {
            // The same message serves.
        }
        throw new TypeConversionException("'" + text + "' is not a whole number from " + least + " to " + most);
    }

    private static double decimal(String text, String least, String most) {
        try {
            BigDecimal value = new BigDecimal(text.strip());
            if (value.compareTo(new BigDecimal(least)) >= 0 && value.compareTo(new BigDecimal(most)) <= 0) {
                return value.doubleValue();
            }
        } catch (NumberFormatException _) {
            // The same message serves.
        }
        throw new TypeConversionException("'" + text + "' is not a number from " + least + " to " + most
                + (text.contains(",") ? ", written with a decimal point" : ""));
    }
}
