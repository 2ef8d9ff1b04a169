package khora.plugins.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import khora.api.render.Sprite;
import org.junit.jupiter.api.Test;

class SpriteTest {
    private static Sprite load(BufferedImage image) throws Exception {
        Path beside = Path.of(SpriteTest.class.getResource("SpriteTest.class").toURI())
                .resolveSibling("sheet.png");
        ImageIO.write(image, "png", beside.toFile());
        return Sprite.load(SpriteTest.class, "sheet.png");
    }

    @Test
    void aSheetIsCutRowByRowAndKeepsItsAlpha() throws Exception {
        BufferedImage image = new BufferedImage(4, 2, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(3, 1, 0x8012_3456);

        List<Sprite> cells = load(image).cut(2, 1);

        assertThat(cells).extracting(cell -> cell.pixel(1, 0)).containsExactly(0, 0, 0, 0x8012_3456);
        assertThatThrownBy(() -> load(image).cut(3, 1)).hasMessageContaining("does not divide");
    }

    @Test
    void greyIsNotBrightened() throws Exception {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster().setSample(0, 0, 0, 0x40);

        assertThat(load(image).pixel(0, 0)).isEqualTo(0xFF40_4040);
    }

    @Test
    void aFileThatIsMissingTooLargeOrNoPngIsNamed() {
        assertThatThrownBy(() -> Sprite.load(SpriteTest.class, "none.png"))
                .hasMessageContainingAll("none.png", "src/main/resources/khora/plugins/render");
        assertThatThrownBy(() -> Sprite.load(PixelFont.class, "font.txt"))
                .hasMessageContaining("font.txt cannot be read as a PNG");
        assertThatThrownBy(() -> load(new BufferedImage(4097, 1, BufferedImage.TYPE_INT_RGB)))
                .hasMessageContaining("the limit is 4096");
    }
}
