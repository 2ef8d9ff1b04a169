package khora.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.annotation.processing.Processor;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One run of the real compiler, with every lint on, over the body of a class {@code game.Parts}. */
record Compilation(Path folder, List<Problem> problems) {
    /** An error or a warning; line 1 is the first of the body. */
    record Problem(boolean isError, String file, long line, String message) {}

    static Compilation of(Path folder, String body, Processor... others) throws IOException {
        Path source = Files.createDirectories(folder.resolve("game")).resolve("Parts.java");
        Files.writeString(
                source,
                "package game; import khora.api.ecs.*; import khora.api.layout.*; public interface Parts { " + body
                        + " }");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-Xlint:all,-processing", "-d", folder.toString(), "-cp", System.getProperty("java.class.path"));
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            JavaCompiler.CompilationTask task =
                    compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjects(source));
            List<Processor> processors = new ArrayList<>(List.of(new ColumnProcessor()));
            processors.addAll(List.of(others));
            task.setProcessors(processors);
            task.call();
        }
        return new Compilation(
                folder,
                diagnostics.getDiagnostics().stream()
                        .map(found -> new Problem(
                                found.getKind() == javax.tools.Diagnostic.Kind.ERROR,
                                found.getSource() == null
                                        ? ""
                                        : Path.of(found.getSource().toUri())
                                                .getFileName()
                                                .toString(),
                                found.getLineNumber(),
                                found.getMessage(Locale.ROOT)))
                        .toList());
    }

    URLClassLoader classes() throws IOException {
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Compilation.class.getClassLoader());
    }
}
