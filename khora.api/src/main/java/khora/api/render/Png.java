package khora.api.render;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes a PNG. It is a class of its own so that a program that loads none does without {@code java.desktop}. */
final class Png {
    private Png() {}

    /** ImageIO keeps the context class loader of its first caller for good, which must not be that of a bundle. */
    private static ImageReader newReader() {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(Png.class.getClassLoader());
        try {
            return ImageIO.getImageReadersByFormatName("png").next();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    static Sprite read(InputStream bytes) throws IOException {
        ImageReader reader = newReader();
        try (ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
            reader.setInput(in, true, true);
            int width = reader.getWidth(0);
            int height = reader.getHeight(0);
            if (width > Sprite.MAX_SIZE || height > Sprite.MAX_SIZE) {
                throw new IOException(
                        "it is " + width + " by " + height + ", and the limit is " + Sprite.MAX_SIZE + " a side");
            }
            int[] argb = colours(reader.read(0));
            clearTransparentShade(
                    argb, (IIOMetadataNode) reader.getImageMetadata(0).getAsTree("javax_imageio_png_1.0"));
            return Sprite.of(width, height, argb);
        } catch (RuntimeException e) {
            throw new IOException("it is damaged", e);
        } finally {
            reader.dispose();
        }
    }

    /** Java widens the samples of a grey PNG of under 8 bits, and then compares them with its transparent shade as that was. */
    private static void clearTransparentShade(int[] argb, IIOMetadataNode metadata) {
        if (metadata.getElementsByTagName("tRNS_Grayscale").item(0) instanceof IIOMetadataNode transparent
                && metadata.getElementsByTagName("IHDR").item(0) instanceof IIOMetadataNode header) {
            int white = (1 << Integer.parseInt(header.getAttribute("bitDepth"))) - 1;
            int shade = Integer.parseInt(transparent.getAttribute("gray")) * 0xFF / white;
            for (int i = 0; white < 0xFF && i < argb.length; i++) {
                argb[i] = (argb[i] & 0xFF) == shade ? argb[i] & 0xFF_FFFF : argb[i] | 0xFF00_0000;
            }
        }
    }

    /** Java takes a PNG's grey for linear and would brighten it, so grey samples are read as they are. */
    private static int[] colours(BufferedImage image) {
        int width = image.getWidth();
        int[] argb = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
        if (image.getColorModel() instanceof ComponentColorModel model
                && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
            Raster raster = image.getRaster();
            int surplusBits = model.getComponentSize(0) - Byte.SIZE;
            Arrays.setAll(
                    argb,
                    i -> (argb[i] & 0xFF00_0000)
                            | (raster.getSample(i % width, i / width, 0) >> surplusBits) * 0x01_0101);
        }
        return argb;
    }
}
