package khora.ecs.inspect;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.ecs.storage.ColumnData;

/** Converts between a field's stored bits and what people read and type. */
final class FieldText {
    /** JavaScript rounds whole numbers beyond this. */
    private static final long MAX_EXACT = 1L << 53;

    private static final String NO_ENTITY = "none";
    private static final Pattern INDEX_AND_GENERATION = Pattern.compile("(?:entity )?(\\d{1,9})v(\\d{1,10})");

    private FieldText() {}

    /** Returns a field's bits with all NaNs as one, and all provisional ids too, since neither is the same from run to run. */
    static long canonicalBits(ColumnData values, FieldKind kind, int field, int row) {
        long bits = values.bits(field, row);
        return switch (kind) {
            case FLOAT -> Float.floatToIntBits(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.doubleToLongBits(Double.longBitsToDouble(bits));
            case ENTITY -> Entity.isProvisional(bits) ? -1 : bits;
            default -> bits;
        };
    }

    /** Returns text that {@link #parse} takes. */
    static String format(Field field, long bits) {
        return switch (field.kind()) {
            case BOOLEAN -> String.valueOf(bits != 0);
            case CHAR -> String.valueOf((char) bits);
            case FLOAT -> String.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> String.valueOf(Double.longBitsToDouble(bits));
            case ENUM -> field.constants().get((int) bits);
            case ENTITY -> bits == Entity.NO_ID ? NO_ENTITY : new Entity(bits).toString();
            default -> String.valueOf(bits);
        };
    }

    /** Returns a boolean or a number where JSON holds one exactly, and otherwise text. */
    static Object value(Field field, long bits) {
        return switch (field.kind()) {
            case BOOLEAN -> Boolean.valueOf(bits != 0);
            case FLOAT ->
                Float.isFinite(Float.intBitsToFloat((int) bits))
                        ? (Object) Float.intBitsToFloat((int) bits)
                        : format(field, bits);
            case DOUBLE ->
                Double.isFinite(Double.longBitsToDouble(bits))
                        ? (Object) Double.longBitsToDouble(bits)
                        : format(field, bits);
            case BYTE, SHORT, INT, LONG ->
                bits >= -MAX_EXACT && bits <= MAX_EXACT ? (Object) bits : format(field, bits);
            default -> format(field, bits);
        };
    }

    /** Returns the bits of a value, or throws with a message that says what the field takes. */
    static long parse(Field field, String name, String text) {
        String word = text.strip();
        try {
            return switch (field.kind()) {
                case BOOLEAN -> choose(List.of("false", "true"), word);
                case BYTE -> Byte.parseByte(word);
                case SHORT -> Short.parseShort(word);
                case INT -> Integer.parseInt(word);
                case LONG -> Long.parseLong(word);
                case CHAR -> text.length() == 1 ? text.charAt(0) : choose(List.of(), text);
                case FLOAT -> Float.floatToIntBits((float) inRange(Float.parseFloat(word), word));
                case DOUBLE -> Double.doubleToLongBits(inRange(Double.parseDouble(word), word));
                case ENUM -> choose(field.constants(), word);
                case ENTITY -> parseEntity(word);
                case OBJECT -> throw new IllegalArgumentException(name + " holds an object, which cannot be typed in.");
            };
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(name + " takes " + expectation(field) + ", not \"" + text + "\".", e);
        }
    }

    private static int choose(List<String> words, String word) {
        if (!words.contains(word)) {
            throw new NumberFormatException(word);
        }
        return words.indexOf(word);
    }

    /** The JDK's parsers turn a number that is too large into infinity. */
    private static double inRange(double value, String word) {
        if (Double.isInfinite(value) && !word.endsWith("Infinity")) {
            throw new NumberFormatException(word);
        }
        return value;
    }

    private static long parseEntity(String word) {
        Matcher parts = INDEX_AND_GENERATION.matcher(word);
        if (parts.matches()) {
            return Long.parseLong(parts.group(2)) << Integer.SIZE | Long.parseLong(parts.group(1));
        }
        return word.equals(NO_ENTITY) ? Entity.NO_ID : Long.parseLong(word);
    }

    private static String expectation(Field field) {
        return switch (field.kind()) {
            case BOOLEAN -> "true or false";
            case CHAR -> "one character";
            case FLOAT, DOUBLE -> "a number that fits a " + field.kind().elementType();
            case ENUM -> "one of " + String.join(", ", field.constants());
            case ENTITY -> "an entity, such as 12v1, or " + NO_ENTITY;
            default -> "a whole number that fits the type " + field.kind().elementType();
        };
    }
}
