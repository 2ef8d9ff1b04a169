package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.ecs.Worlds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class DiffIT {
    @TempDir
    Path folder;

    private void save(String file, String name) throws SaveException {
        try (World world = Worlds.create()) {
            world.setName(world.spawn(), name);
            world.save(folder.resolve(file));
        }
    }

    @Test
    void aDifferenceIsOneLineOrOneObjectWhateverItsText() throws SaveException {
        save("a.sav", "Ann");
        save("b.sav", "B\"o\nb\u001b[2J");

        CommandResult lines = KhoraInProcess.run(folder, "diff ./a.sav ./b.sav");
        CommandResult json = KhoraInProcess.run(folder, "diff ./a.sav ./b.sav --json");

        assertThat(List.of(lines.status(), json.status())).containsOnly(1);
        assertThat(lines.out())
                .hasLineCount(1)
                .startsWith("entity 0v1  Name.text: Ann -> B")
                .doesNotContain("\u001b");
        assertThat(JsonMapper.shared()
                        .readTree(json.out())
                        .at("/differences/0/b")
                        .asString())
                .isEqualTo("B\"o\nb\u001b[2J");
    }

    @Test
    void savesOfOneStateInOtherLayoutsDoNotDiffer() {
        for (String layout : List.of("fields", "rows")) {
            KhoraInProcess.report(
                    folder,
                    "run --headless --unpaced --frames 5 --entities 500 --set agents.spacing.mode.manual=fine --layout "
                            + layout + " --save ./" + layout);
        }

        assertThat(KhoraInProcess.run(folder, "diff ./fields ./rows")).isEqualTo(new CommandResult(0, "", ""));
    }

    @Test
    void aBadFileIsNamed() throws IOException {
        save("a.sav", "Ann");
        Files.writeString(folder.resolve("notes.txt"), "not a save");

        for (String bad : List.of("notes.txt", "missing.sav")) {
            CommandResult result = KhoraInProcess.run(folder, "diff ./a.sav ./" + bad);

            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).contains(bad);
        }
    }

    @Test
    void theSwarmPassesTheSyncTestAndEndsAsItDoesWithout() {
        String run = "run --headless --unpaced --frames 40 --entities 2000 --set agents.spacing.mode.manual=fine";

        assertThat(KhoraInProcess.report(folder, run + " --sync-test 3").get("stateHash"))
                .isEqualTo(KhoraInProcess.report(folder, run).get("stateHash"));
    }
}
