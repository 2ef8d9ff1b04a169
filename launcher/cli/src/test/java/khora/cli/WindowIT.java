package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowIT {
    @TempDir
    Path folder;

    @Test
    void opensARealWindow() throws Exception {
        String xdotool = Programs.require("xdotool").toString();
        Process server = new ProcessBuilder(
                        Programs.require("Xvfb").toString(),
                        "-displayfd",
                        "1",
                        "-nolisten",
                        "tcp",
                        "-screen",
                        "0",
                        "1280x720x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            String display = ":" + server.inputReader().readLine();
            try (Khora khora = Khora.start(
                    folder,
                    "run --entities 1000 --events events.jsonl --report run.json",
                    process -> process.environment().put("DISPLAY", display))) {
                khora.awaitEvent("engine.started", "khora", 1);
                ProcessBuilder search = new ProcessBuilder(xdotool, "search", "--name", "Khora", "getwindowgeometry");
                search.environment().put("DISPLAY", display);

                assertThat(search.start().inputReader().readAllAsString()).contains("1280x720");
                assertThat(khora.stop().status()).isZero();
            }
        } finally {
            server.destroy();
        }
        assertThat(Khora.json(folder.resolve("run.json")).get("failedFrames").asInt())
                .isZero();
    }

    @Test
    void withoutADisplayItSaysSoAndRunsHeadless() throws Exception {
        Khora.Result result = Khora.run(folder, "run --entities 10 --unpaced --report run.json");

        assertThat(result.err()).contains("There is no display", "600 frames");
        assertThat(Khora.json(folder.resolve("run.json")).get("frames").asInt()).isEqualTo(600);
    }
}
