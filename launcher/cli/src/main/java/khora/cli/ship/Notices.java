package khora.cli.ship;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Takes the licence and notice files out of jars, where nobody would find them. */
final class Notices {
    private static final Pattern NOTICE =
            Pattern.compile("(?i)/(META-INF/)?[^/]*(LICEN[SC]E|NOTICE)[^/.]*(\\.txt|\\.md)?");

    private Notices() {}

    /** Puts those of a jar, and of each jar inside it, into a folder of that jar's name. */
    static void extract(Path jar, Path licenses) throws IOException {
        Path folder = licenses.resolve(String.valueOf(jar.getFileName()).replaceFirst("\\.jar$", ""));
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            for (Path file : Folders.files(zip.getPath("/"))) {
                if (NOTICE.matcher(file.toString()).matches()) {
                    Folders.copy(file, folder.resolve(String.valueOf(file.getFileName())));
                } else if (file.toString().endsWith(".jar")) {
                    extract(file, licenses);
                }
            }
        }
    }
}
