package khora.examples.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DuelIT {
    @Test
    void twoUnlikePeersAgreeOnTenThousandSteps() throws Exception {
        Process duel = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--module-path",
                        "target/lib",
                        "--module",
                        "khora.examples.server/khora.examples.server.duel.Duel")
                .redirectErrorStream(true)
                .start();
        String printed = duel.inputReader().readAllAsString();

        assertThat(duel.waitFor()).as(printed).isZero();
        assertThat(printed)
                .contains("agree on each of 10000 confirmed steps")
                .containsPattern("player 0: \\d{3,} rollbacks, \\d{4,} steps run again, \\d{2,} hits")
                .containsPattern("player 1: \\d{3,} rollbacks");
    }
}
