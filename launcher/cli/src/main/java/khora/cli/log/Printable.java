package khora.cli.log;

import java.util.HexFormat;

/** Keeps text from forging a line or steering the terminal. */
public final class Printable {
    private Printable() {}

    /** Returns the text with its control and direction characters written as escapes. */
    public static String of(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean steers = Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
            if (steers) {
                safe.append(c == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }
}
