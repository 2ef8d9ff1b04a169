package khora.plugins.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Decides who is let in. The token keeps out the machine's other users, the Host header a name that was rebound to
 * loopback, and the Origin header the scripts and forms of other sites.
 */
final class Doorman {
    private final String token = secret();
    private final Set<String> hosts;

    Doorman(int port) {
        String suffix = port == 80 ? "" : ":" + port;
        hosts = Set.of("127.0.0.1" + suffix, "localhost" + suffix);
    }

    /** Returns 128 random bits as text. */
    static String secret() {
        byte[] bits = new byte[16];
        new SecureRandom().nextBytes(bits);
        return HexFormat.of().formatHex(bits);
    }

    String token() {
        return token;
    }

    /** Returns why a request is refused, if it is. */
    Optional<String> refusal(Headers headers, String shownToken) {
        String host = String.valueOf(headers.getFirst("Host")).toLowerCase(Locale.ROOT);
        String origin = headers.getFirst("Origin");
        if (!hosts.contains(host)) {
            return Optional.of("The inspector answers to 127.0.0.1 and localhost alone, on its own port.");
        }
        if (origin != null && !origin.equals("http://" + host)) {
            return Optional.of("The inspector answers its own page alone.");
        }
        return MessageDigest.isEqual(token.getBytes(UTF_8), shownToken.getBytes(UTF_8))
                ? Optional.empty()
                : Optional.of(
                        "The token is missing or wrong. Open the whole address that this run of the game printed.");
    }
}
