package khora.engine.plugin;

import static java.util.stream.Collectors.joining;

import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.stream.Stream;

/**
 * The packages that bundles may import from the host. By default Felix would offer every package of the boot layer,
 * including the engine's internals.
 */
final class SystemPackages {
    /** The version under which Khora's packages are offered. */
    static final String API_VERSION = "0.2.0";

    private static final List<String> KHORA = List.of(
            "khora.api.agent",
            "khora.api.audio",
            "khora.api.control",
            "khora.api.ecs",
            "khora.api.game",
            "khora.api.generated",
            "khora.api.inspect",
            "khora.api.layout",
            "khora.api.render",
            "khora.api.schedule",
            "khora.api.settings",
            "khora.simd");

    private static final List<String> SLF4J = List.of("org.slf4j", "org.slf4j.event", "org.slf4j.spi");

    private SystemPackages() {}

    /** Returns the list as an Export-Package header, in which Felix fills in OSGi's own packages. */
    static String header(List<String> sharedByTheGame) {
        return Stream.of(
                        Stream.of("${osgi-exports}", "org.jspecify.annotations;version=1.0.0"),
                        jdk(),
                        sharedByTheGame.stream(),
                        KHORA.stream().map(name -> name + ";version=" + API_VERSION),
                        SLF4J.stream().map(name -> name + ";version=2.0.20"))
                .flatMap(names -> names)
                .collect(joining(","));
    }

    static boolean isApi(String packageName) {
        return KHORA.contains(packageName);
    }

    static boolean isInternal(String packageName) {
        return packageName.matches("khora\\.(api\\.spi|(ecs|scheduler|formats|dcc|engine|window|media|cli)(\\..*)?)");
    }

    private static Stream<String> jdk() {
        return ModuleLayer.boot().modules().stream()
                .filter(module ->
                        module.getName().startsWith("java.") || module.getName().startsWith("jdk."))
                .flatMap(module -> module.getDescriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .sorted();
    }
}
