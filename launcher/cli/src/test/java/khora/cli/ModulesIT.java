package khora.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of {@code docs/architecture.md}, on the jars that are shipped. */
class ModulesIT {
    private static final Path LIB = Checkout.LIB;

    private static ModuleDescriptor module(String name) {
        return ModuleFinder.of(LIB).find("khora." + name).orElseThrow().descriptor();
    }

    @ParameterizedTest
    @CsvSource({
        "api, '', api.agent api.audio api.control api.ecs api.game api.generated api.inspect api.layout api.render api.schedule api.settings",
        "simd, '', simd",
        "ecs, api, ecs",
        "scheduler, api, scheduler",
        "formats, api, ''",
        "dcc, api formats, dcc.simulator",
        "engine, api dcc ecs formats scheduler simd, engine",
        "window, engine, window",
        "media, api, media",
        "install, engine, ''",
        "cli, ecs engine formats install media simd window, ''"
    })
    void aModuleSeesAndShowsNoMoreThanItShould(String name, String requires, String exports) {
        assertThat(shortened(module(name).requires().stream().map(ModuleDescriptor.Requires::name)))
                .isEqualTo(requires);
        assertThat(shortened(module(name).exports().stream()
                        .filter(export -> !export.isQualified())
                        .map(ModuleDescriptor.Exports::source)))
                .isEqualTo(exports);
    }

    private static String shortened(Stream<String> names) {
        return names.filter(name -> name.startsWith("khora."))
                .map(name -> name.substring("khora.".length()))
                .sorted()
                .collect(joining(" "));
    }

    @Test
    void noPackagesDependOnEachOtherInACycle() throws IOException {
        StringWriter printed = new StringWriter();
        try (Stream<Path> jars = Files.list(LIB)) {
            Stream<String> options = Stream.of(
                    "--multi-release",
                    "25",
                    "--module-path",
                    LIB.toString(),
                    "-verbose:package",
                    "-e",
                    "khora\\..*",
                    "-filter:package");
            String[] arguments = Stream.concat(
                            options,
                            jars.filter(jar -> String.valueOf(jar.getFileName()).startsWith("khora-"))
                                    .map(Path::toString))
                    .toArray(String[]::new);
            ToolProvider.findFirst("jdeps")
                    .orElseThrow()
                    .run(new PrintWriter(printed), new PrintWriter(printed), arguments);
        }
        Map<String, Set<String>> uses = new TreeMap<>();
        Pattern.compile("(?m)^ +(khora\\S+) +-> (khora\\S+)")
                .matcher(printed.toString())
                .results()
                .forEach(edge -> uses.computeIfAbsent(edge.group(1), _ -> new TreeSet<>())
                        .add(edge.group(2)));
        assertThat(uses.get("khora.ecs.query")).as(printed.toString()).contains("khora.ecs.storage");

        while (uses.values().removeIf(used -> used.stream().noneMatch(uses::containsKey))) {}

        assertThat(uses).isEmpty();
    }

    @Test
    void stockBundlesImportThePublicApiAloneAndInARangeOfVersions() throws IOException {
        String range = ";version=\"[" + Checkout.VERSION.substring(0, Checkout.VERSION.lastIndexOf('.')) + ",1)\"";
        try (Stream<Path> bundles = Files.list(Checkout.BUNDLES)) {
            for (Path bundle : bundles.toList()) {
                try (JarFile jar = new JarFile(bundle.toFile())) {
                    assertThat(jar.getManifest()
                                    .getMainAttributes()
                                    .getValue("Import-Package")
                                    .split(",(?=[a-z])", -1))
                            .as("%s", bundle)
                            .filteredOn(clause -> clause.startsWith("khora."))
                            .isNotEmpty()
                            .allMatch(clause ->
                                    clause.matches("khora\\.(simd|api\\.(?!spi)\\w+);.*") && clause.endsWith(range));
                }
            }
        }
    }
}
