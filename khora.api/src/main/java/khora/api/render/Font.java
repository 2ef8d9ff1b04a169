package khora.api.render;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import khora.api.media.MediaFiles;
import org.jspecify.annotations.Nullable;

/** A TrueType or OpenType font, with its fallbacks. It caches glyphs and layouts, so load it once. Any thread. */
public final class Font {
    final @Nullable Typesetter typesetter;
    private final List<String> problems;

    private Font(@Nullable Typesetter typesetter, List<String> problems) {
        this.typesetter = typesetter;
        this.problems = problems;
    }

    /**
     * Reads font files from the jar of a class. The first that has a character draws it. A file that cannot be used is named in the
     * log and left out. With none left, text is in the built-in font.
     *
     * @param resource its path from the class's package or, with a leading slash, from the jar's root
     */
    public static Font load(Class<?> owner, String resource, String... fallbacks) {
        List<String> problems = new ArrayList<>();
        Typesetter typesetter = null;
        for (String name :
                Stream.concat(Stream.of(resource), Stream.of(fallbacks)).toList()) {
            try {
                Typesetter extended = typesetter == null
                        ? MediaFiles.decoder(Typesetter.Factory.class).newTypesetter()
                        : typesetter;
                extended.addFont(MediaFiles.read(owner, name));
                typesetter = extended;
            } catch (IOException e) {
                problems.add(MediaFiles.refuse("The font " + name + " is left out", e));
            }
        }
        return new Font(typesetter, List.copyOf(problems));
    }

    /** Returns a style with so many units to the em, which is aligned to the left and does not wrap. */
    public TextStyle sized(float size) {
        return new TextStyle(this, size, TextStyle.Align.LEFT, Float.POSITIVE_INFINITY);
    }

    /** Returns why each refused file was refused. */
    public List<String> problems() {
        return problems;
    }
}
