package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The swarm through the stock renderer, whose tiles the workers share. */
class OverviewIT {
    private static final String RUN =
            "run --headless --unpaced --simd off --entities 40000 --frames 5 --set agents.render.mode.manual=sprites"
                    + " --set agents.spacing.mode.manual=off --set agents.sparks.mode.manual=none ";

    @TempDir
    Path folder;

    private int visibleSprites(String arguments) throws IOException {
        assertThat(KhoraInProcess.run(folder, (RUN + "--report ./run.json " + arguments).strip())
                        .status())
                .isZero();
        return JsonFiles.read(folder.resolve("run.json")).get("visibleSprites").asInt();
    }

    /** Leaves out the panel at the top, which shows the frame's time. */
    private int[] pictureOn(int workers) throws IOException {
        assertThat(visibleSprites("--screenshot ./picture.png --workers " + workers))
                .isPositive();
        BufferedImage picture = ImageIO.read(folder.resolve("picture.png").toFile());
        return picture.getRGB(0, 200, picture.getWidth(), picture.getHeight() - 200, null, 0, picture.getWidth());
    }

    @Test
    void theOverviewShowsEveryEnemyAndTheUsualViewFewer() throws IOException {
        assertThat(visibleSprites("-- overview")).isGreaterThan(40_000);
        assertThat(visibleSprites("")).isLessThan(25_000);
    }

    @Test
    void thePictureIsTheSameOnAnyNumberOfWorkers() throws IOException {
        assertThat(pictureOn(3)).isEqualTo(pictureOn(1));
    }

    @Test
    void anotherArgumentIsRefused() {
        CommandResult result = KhoraInProcess.run(folder, RUN + "-- overveiw");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("no argument \"overveiw\"");
    }
}
