package khora.plugins.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import khora.api.inspect.Console;

/** The routes of {@code docs/inspector.md}, on loopback. */
final class Server implements AutoCloseable {
    private static final String OWN_BUNDLE = "khora.inspector";

    private record Reply(int status, String type, String body) {
        static final Reply ACCEPTED = text(202, "Accepted.");

        static Reply text(int status, String body) {
            return new Reply(status, "text/plain", body);
        }
    }

    private final String page = resource("page.html")
            .replace("@STYLE@", resource("page.css"))
            .replace("@SCRIPT@", resource("charts.js") + resource("page.js"));
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Console console;
    private final HttpServer http;
    private final Doorman doorman;

    Server(int port, Console console) throws IOException {
        this.console = console;
        http = HttpServer.create(new InetSocketAddress(Inet4Address.ofLiteral("127.0.0.1"), port), 0);
        doorman = new Doorman(http.getAddress().getPort());
        http.createContext("/", this::answer);
        http.setExecutor(threads);
        http.start();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Server.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort() + "/?token=" + doorman.token();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String nonce = Doorman.secret();
            Reply reply = reply(exchange, nonce);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.type() + "; charset=utf-8");
            headers.set("Cache-Control", "no-store");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Referrer-Policy", "same-origin");
            headers.set(
                    "Content-Security-Policy",
                    "default-src 'none'; connect-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none';"
                            + " form-action 'none'; script-src 'nonce-" + nonce + "'; style-src 'nonce-" + nonce + "'");
            byte[] body = exchange.getRequestMethod().equals("HEAD")
                    ? new byte[0]
                    : reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply reply(HttpExchange exchange, String nonce) {
        try {
            Parameters given = Parameters.of(exchange.getRequestURI());
            String route =
                    exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
            return doorman.refusal(exchange.getRequestHeaders(), given.values().getOrDefault("token", ""))
                    .map(reason -> Reply.text(403, reason))
                    .orElseGet(() -> follow(route, given, nonce));
        } catch (IllegalArgumentException e) {
            return Reply.text(400, String.valueOf(e.getMessage()));
        }
    }

    private Reply follow(String route, Parameters given, String nonce) {
        return switch (route) {
            case "GET /" -> new Reply(200, "text/html", page.replace("@NONCE@", nonce));
            case "GET /state" ->
                new Reply(200, "application/json", console.state(given.count("frame"), given.count("event")));
            case "POST /agent" -> {
                console.setMode(given.text("name"), given.mode());
                yield Reply.ACCEPTED;
            }
            case "POST /bundle" -> {
                if (given.text("name").equals(OWN_BUNDLE)) {
                    yield Reply.text(400, "The inspector does not stop itself, since nothing could start it again.");
                }
                console.setEnabled(given.text("name"), given.flag("enabled"));
                yield Reply.ACCEPTED;
            }
            default -> Reply.text(404, "There are GET /, GET /state, POST /agent and POST /bundle.");
        };
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
