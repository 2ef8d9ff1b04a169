package khora.api.generated;

import java.util.List;

/** Reads the text of a {@link khora.api.ecs.Default}, for the processor that checks it and the world that applies it.
 *
 * <p>It is public only for Khora's own modules, and may change in any release.
 *
 */
public final class DefaultValues {
    private DefaultValues() {}

    /**
     * Returns the bits of a primitive or an enum, as its array holds them.
     *
     * @param elementType the primitive type of that array
     * @param constants the names of an enum's constants, and otherwise empty
     * @throws IllegalArgumentException if the text is no value of that type
     */
    public static long bitsOf(String text, Class<?> elementType, List<String> constants) {
        if (!constants.isEmpty() || elementType == boolean.class) {
            List<String> choices = constants.isEmpty() ? List.of("false", "true") : constants;
            if (!choices.contains(text)) {
                throw new IllegalArgumentException("it must be one of " + choices);
            }
            return choices.indexOf(text);
        }
        if (elementType == char.class) {
            if (text.length() != 1) {
                throw new IllegalArgumentException("it must be one character");
            }
            return text.charAt(0);
        }
        try {
            return switch (elementType.getName()) {
                case "byte" -> Byte.parseByte(text);
                case "short" -> Short.parseShort(text);
                case "int" -> Integer.parseInt(text);
                case "float" -> Float.floatToRawIntBits(Float.parseFloat(text));
                case "double" -> Double.doubleToRawLongBits(Double.parseDouble(text));
                default -> Long.parseLong(text);
            };
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("it must be a decimal number that fits the type " + elementType, e);
        }
    }
}
