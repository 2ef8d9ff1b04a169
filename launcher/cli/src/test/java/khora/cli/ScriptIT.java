package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptIT {
    @TempDir
    Path folder;

    @Test
    void saysHowToGetAJdk() throws Exception {
        Khora.Result result =
                withBareTools("run", Map.of("JAVA_HOME", "/nowhere", "KHORA_JDK_DIRS", folder.toString()));

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains("no JDK 25", "https://adoptium.net");
    }

    @Test
    void saysHowToGetMaven() throws Exception {
        Khora.Result result = withBareTools("test", Map.of("JAVA_HOME", System.getProperty("java.home")));

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains("Maven is needed", "https://maven.apache.org");
    }

    /** Runs the script with a PATH that has what the script itself needs, and neither Java nor Maven. */
    private Khora.Result withBareTools(String command, Map<String, String> environment) throws Exception {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        for (String tool : List.of("bash", "dirname", "readlink", "find", "sort", "xargs", "cksum")) {
            Files.createSymbolicLink(bin.resolve(tool), Programs.require(tool));
        }
        try (Khora khora = Khora.start(folder, command, process -> {
            process.environment().putAll(environment);
            process.environment().put("PATH", bin.toString());
        })) {
            return khora.await();
        }
    }
}
