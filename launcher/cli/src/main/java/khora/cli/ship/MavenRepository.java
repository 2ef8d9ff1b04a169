package khora.cli.ship;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Copies a build's Maven repository into an installation, and adds source jars, Javadoc jars and checksums. */
final class MavenRepository {
    private MavenRepository() {}

    static void publish(Path checkout, Path build, Path repository) throws IOException {
        FileTrees.copy(build.resolve("repository"), repository);
        BuildVersion.withdraw(repository);
        String release = "";
        for (Path jar : FileTrees.jars(repository.resolve("khora"))) {
            release = jar.getName(jar.getNameCount() - 2).toString();
            String module = jar.getName(jar.getNameCount() - 3).toString().replace('-', '.');
            Path sources = checkout.resolve(module.replaceFirst("khora\\.(engine|window|media)", "launcher/$1"))
                    .resolve("src/main/java");
            String stem = jar.toString().replaceFirst("\\.jar$", "");
            JdkTool.run("jar", "--create", "--file", stem + "-sources.jar", "-C", sources, ".");
            try (TempFolder pages = new TempFolder()) {
                JdkTool.run(
                        "javadoc",
                        "--module",
                        module,
                        "--module-source-path",
                        module + "=" + sources,
                        "--module-path",
                        build.resolve("lib") + File.pathSeparator + build.resolve("javadoc-lib"),
                        "-encoding",
                        "UTF-8",
                        "-Xdoclint:none",
                        "--no-fonts",
                        "-notimestamp",
                        "-quiet",
                        "-d",
                        pages.folder);
                JdkTool.run("jar", "--create", "--file", stem + "-javadoc.jar", "-C", pages.folder, ".");
            }
        }
        BuildVersion.publish(repository, release);
        for (Path file : FileTrees.files(repository)) {
            if (file.toString().matches(".*(\\.jar|\\.pom|maven-metadata\\.xml)")) {
                Files.writeString(Path.of(file + ".sha1"), sha1(file));
            } else {
                // Any other file is Maven's metadata for a local repository, and is not shipped.
                Files.delete(file);
            }
        }
    }

    private static String sha1(Path file) throws IOException {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(file)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-1", e);
        }
    }
}
