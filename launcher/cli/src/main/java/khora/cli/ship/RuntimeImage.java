package khora.cli.ship;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.attribute.ModuleAttribute;
import java.lang.classfile.attribute.ModuleResolutionAttribute;
import java.lang.constant.ModuleDesc;
import java.lang.constant.PackageDesc;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/**
 * Links the JDK's modules and Khora's into one runtime. A class cache names each jar of a module path by its absolute
 * path and its time, and so is void once the installation has moved; it asks no such thing of a runtime image.
 */
final class RuntimeImage {
    /**
     * Beyond what Khora's modules require: what libraries expect of a JDK, the means to debug and profile a game, and
     * the compiler for the projects of {@code khora new}.
     */
    private static final String JDK_MODULES =
            "java.se,jdk.incubator.vector,jdk.httpserver,jdk.jfr,jdk.management,jdk.net,"
                    + "jdk.unsupported,jdk.charsets,jdk.localedata,jdk.naming.dns,jdk.security.auth,jdk.zipfs,"
                    + "jdk.jcmd,jdk.jdwp.agent,jdk.management.agent,jdk.management.jfr,jdk.compiler";

    private static final int DO_NOT_RESOLVE_BY_DEFAULT = 1;

    private RuntimeImage() {}

    /** Returns the option that resolves the modules of {@code lib} in the runtime. */
    static String link(Path lib, Path runtime) throws IOException {
        try (Scratch jars = new Scratch()) {
            Folders.copy(lib, jars.folder);
            Set<String> names = new TreeSet<>();
            for (ModuleReference module : ModuleFinder.of(jars.folder).findAll()) {
                names.add(module.descriptor().name());
                prepare(Path.of(module.location().orElseThrow()), module.descriptor());
            }
            String modules = String.join(",", names);
            JdkTool.run(
                    "jlink",
                    "--module-path",
                    jars.folder,
                    "--add-modules",
                    JDK_MODULES + "," + modules,
                    "--no-header-files",
                    "--no-man-pages",
                    "--output",
                    runtime);
            return "--add-modules=" + modules;
        }
    }

    /** Hides a module from programs that do not ask for it: a project's tests run here with their own class path. */
    private static void prepare(Path jar, ModuleDescriptor module) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            if (module.isAutomatic()) {
                Files.write(zip.getPath("module-info.class"), describe(module));
            }
            for (Path file : Folders.files(zip.getPath("/"))) {
                if (file.endsWith("module-info.class")) {
                    Files.write(
                            file,
                            ClassFile.of()
                                    .transformClass(
                                            ClassFile.of().parse(file),
                                            ClassTransform.endHandler(info -> info.with(
                                                    ModuleResolutionAttribute.of(DO_NOT_RESOLVE_BY_DEFAULT)))));
                }
            }
        }
    }

    /** jlink takes no automatic module. This descriptor suits one that needs only the JDK, as TomlJ does. */
    private static byte[] describe(ModuleDescriptor automatic) {
        return ClassFile.of().buildModule(ModuleAttribute.of(ModuleDesc.of(automatic.name()), module -> {
            module.requires(ModuleDesc.of("java.base"), ClassFile.ACC_MANDATED, null);
            module.requires(ModuleDesc.of("java.se"), 0, null);
            automatic.packages().stream().sorted().forEach(name -> module.exports(PackageDesc.of(name), 0));
        }));
    }
}
