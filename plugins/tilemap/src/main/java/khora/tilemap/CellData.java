package khora.tilemap;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.StringTokenizer;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Decodes the tile numbers of a layer or of a chunk. */
final class CellData {
    private CellData() {}

    /** Returns exactly so many numbers, which {@code cells} holds in the encoding that {@code data} names. */
    static int[] decode(XmlElement data, XmlElement cells, int count) throws MapException {
        String encoding = data.text("encoding", "csv");
        return switch (encoding) {
            case "csv" -> fromCsv(cells, count);
            case "base64" -> fromBase64(data, cells, count);
            default -> throw data.bad("has the encoding " + encoding + ", which is not supported");
        };
    }

    private static int[] fromCsv(XmlElement cells, int count) throws MapException {
        int[] numbers = new int[count];
        int size = 0;
        for (StringTokenizer tokens = new StringTokenizer(cells.content.toString(), ", \t\r\n");
                tokens.hasMoreTokens();
                size++) {
            String token = tokens.nextToken();
            if (size == count) {
                throw wrongCount(cells, "more", count);
            }
            try {
                numbers[size] = Integer.parseUnsignedInt(token);
            } catch (NumberFormatException _) {
                throw cells.bad(
                        "has \"" + token.substring(0, Math.min(20, token.length())) + "\" among its tile numbers");
            }
        }
        if (size < count) {
            throw wrongCount(cells, "fewer", count);
        }
        return numbers;
    }

    private static int[] fromBase64(XmlElement data, XmlElement cells, int count) throws MapException {
        String compression = data.text("compression", "");
        if (!List.of("", "gzip", "zlib").contains(compression)) {
            throw data.bad(
                    "is compressed with " + compression
                            + ", which is not supported. In the map's properties, set the tile layer format to CSV, zlib or gzip");
        }
        byte[] bytes;
        try (InputStream raw = new ByteArrayInputStream(Base64.getMimeDecoder().decode(cells.content.toString()));
                InputStream in = compression.isEmpty()
                        ? raw
                        : compression.equals("gzip") ? new GZIPInputStream(raw) : new InflaterInputStream(raw)) {
            bytes = in.readNBytes(count * Integer.BYTES + 1);
        } catch (IOException | IllegalArgumentException e) {
            throw cells.bad("is damaged: " + requireNonNullElse(e.getMessage(), "it is cut short"));
        }
        if (bytes.length != count * Integer.BYTES) {
            throw wrongCount(cells, bytes.length < count * Integer.BYTES ? "fewer" : "more", count);
        }
        int[] numbers = new int[count];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(numbers);
        return numbers;
    }

    private static MapException wrongCount(XmlElement cells, String comparison, int count) {
        return cells.bad("has " + comparison + " tiles than its " + count + " cells");
    }
}
