package khora.tilemap;

import java.io.IOException;

/** Says why a map cannot be used. The message names the file and, where there is one, the line. */
public final class MapException extends IOException {
    private static final long serialVersionUID = 1;

    MapException(String message) {
        super(message);
    }
}
