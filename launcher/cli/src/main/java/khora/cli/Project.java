package khora.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import khora.api.game.Game;
import org.jspecify.annotations.Nullable;

/** A new project, made from the templates beside this class by filling in each {@code @NAME@}. */
final class Project {
    private static final Pattern BLANK = Pattern.compile("@([A-Z_]+)@");

    /** What a project makes, and the class that it starts with. */
    enum Kind {
        HEURISTIC("EasyDoesIt"),
        AGENT("Fireflies"),
        ADVISOR("RowsForLookups"),
        GAME("Bounce");

        final String className;

        Kind(String className) {
            this.className = className;
        }
    }

    private final Kind kind;
    private final Path folder;
    private final String name;
    private final String javaPackage;
    private final Map<String, String> blanks = new HashMap<>();

    Project(Kind kind, Path folder, @Nullable Path game) throws IOException {
        this.kind = kind;
        this.folder = folder;
        String plain = Normalizer.normalize(
                        String.valueOf(folder.toAbsolutePath().normalize().getFileName()), Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        name = plain.isEmpty()
                ? "my-" + kind.name().toLowerCase(Locale.ROOT)
                : plain.substring(0, Math.min(plain.length(), 40));
        String word = name.replace("-", "");
        javaPackage = SourceVersion.isName(word)
                        && !Set.of("java", "javax", "khora", "org", "game").contains(word)
                ? word
                : "my" + word;
        Path jdk = Path.of(System.getProperty("java.home"));
        blanks.put("NAME", name);
        blanks.put("PACKAGE", javaPackage);
        blanks.put("VERSION", Installation.version());
        blanks.put(
                "REPOSITORY",
                xml(Installation.repository().toAbsolutePath().toUri().toString()));
        blanks.put("JDK", xml(jdk.toString()));
        blanks.put(
                "HEADERS",
                kind == Kind.GAME
                        ? "Khora-Game: $[classes;CONCRETE;IMPLEMENTS;" + Game.class.getName()
                                + "]\n                Export-Package: " + javaPackage + ".*"
                        : "");
        blanks.put("GAME_PACKAGES", game == null ? "" : exportsOf(game));
        blanks.put(
                "GAME_JAR",
                game == null
                        ? ""
                        : "\n    <game.jar>"
                                + xml(game.toAbsolutePath().normalize().toString()) + "</game.jar>");
        blanks.put(
                "GAME_DEPENDENCY",
                game == null ? "" : "\n" + template("game-dependency.xml").stripTrailing());
    }

    String name() {
        return name;
    }

    /** Returns the packages that a game exports, each followed by a comma. */
    private static String exportsOf(Path game) {
        try (JarFile jar = new JarFile(game.toFile())) {
            Attributes headers =
                    requireNonNullElse(jar.getManifest(), new Manifest()).getMainAttributes();
            if (headers.getValue(Game.MANIFEST_HEADER) == null) {
                throw new Failure(
                        Failure.BAD_INPUT,
                        "--game " + game + " is not a game: its manifest has no " + Game.MANIFEST_HEADER + " header.");
            }
            return Stream.of(requireNonNullElse(headers.getValue("Export-Package"), "")
                            .replaceAll("\"[^\"]*\"", "")
                            .split(",", -1))
                    .map(clause -> clause.replaceFirst(";.*", "").strip())
                    .filter(SourceVersion::isName)
                    .map(exported -> exported + ", ")
                    .collect(joining());
        } catch (IOException _) {
            throw new Failure(
                    Failure.BAD_INPUT, "--game " + game + (Files.exists(game) ? " is not a jar." : " does not exist."));
        }
    }

    private static String xml(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    void write() throws IOException {
        write("pom.xml", "pom.xml");
        write("gitignore", ".gitignore");
        write(kind.className + ".txt", "src/main/java/" + javaPackage + "/" + kind.className + ".java");
        write(kind.className + "Test.txt", "src/test/java/" + javaPackage + "/" + kind.className + "Test.java");
    }

    private void write(String template, String file) throws IOException {
        Path target = folder.toAbsolutePath().resolve(file);
        Files.createDirectories(requireNonNull(target.getParent()));
        Files.writeString(
                target,
                BLANK.matcher(template(template))
                        .replaceAll(blank -> Matcher.quoteReplacement(requireNonNull(blanks.get(blank.group(1))))));
    }

    private static String template(String file) throws IOException {
        try (InputStream in = requireNonNull(Project.class.getResourceAsStream("templates/" + file), file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
