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
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import khora.api.inspect.Console;

/** The HTTP server for the routes in {@code docs/inspector.md}. It listens on the loopback address only. */
final class InspectorServer implements AutoCloseable {
    private static final String OWN_BUNDLE = "khora.inspector";

    /** A game that hangs, or a slow disk, must not keep a request open for ever. */
    private static final int RECORDING_WAIT_SECONDS = 10;

    private record Response(int status, String type, String body) {
        static final Response ACCEPTED = text(202, "Accepted.");

        static Response text(int status, String body) {
            return new Response(status, "text/plain", body);
        }
    }

    private final String page = resource("page.html")
            .replace("@STYLE@", resource("page.css"))
            .replace("@SCRIPT@", resource("charts.js") + resource("page.js"));
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Console console;
    private final HttpServer http;
    private final RequestAuthorizer authorizer;

    InspectorServer(int port, Console console) throws IOException {
        this.console = console;
        http = HttpServer.create(new InetSocketAddress(Inet4Address.ofLiteral("127.0.0.1"), port), 0);
        authorizer = new RequestAuthorizer(http.getAddress().getPort());
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        http.start();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(InspectorServer.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort() + "/?token=" + authorizer.token();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String nonce = RequestAuthorizer.randomHex();
            Response response = respond(exchange, nonce);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", response.type() + "; charset=utf-8");
            headers.set("Cache-Control", "no-store");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Referrer-Policy", "same-origin");
            headers.set(
                    "Content-Security-Policy",
                    "default-src 'none'; connect-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none';"
                            + " form-action 'none'; script-src 'nonce-" + nonce + "'; style-src 'nonce-" + nonce + "'");
            byte[] body = exchange.getRequestMethod().equals("HEAD")
                    ? new byte[0]
                    : response.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Response respond(HttpExchange exchange, String nonce) {
        try {
            QueryParameters parameters = QueryParameters.of(exchange.getRequestURI());
            String route =
                    exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
            return authorizer
                    .refusal(exchange.getRequestHeaders(), parameters.values().getOrDefault("token", ""))
                    .map(reason -> Response.text(403, reason))
                    .orElseGet(() -> dispatch(route, parameters, nonce));
        } catch (IllegalArgumentException e) {
            return Response.text(400, String.valueOf(e.getMessage()));
        }
    }

    private Response dispatch(String route, QueryParameters parameters, String nonce) {
        return switch (route) {
            case "GET /" -> new Response(200, "text/html", page.replace("@NONCE@", nonce));
            case "GET /state" ->
                new Response(
                        200, "application/json", console.state(parameters.count("frame"), parameters.count("event")));
            case "POST /agent" -> {
                console.setMode(parameters.text("name"), parameters.mode());
                yield Response.ACCEPTED;
            }
            case "POST /bundle" -> {
                if (parameters.text("name").equals(OWN_BUNDLE)) {
                    yield Response.text(400, "The inspector does not stop itself, since nothing could start it again.");
                }
                console.setEnabled(parameters.text("name"), parameters.flag("enabled"));
                yield Response.ACCEPTED;
            }
            case "POST /trace" -> outcomeOf(parameters.isStart() ? console.startTrace() : console.stopTrace());
            case "POST /capture" -> outcomeOf(parameters.isStart() ? console.startCapture() : console.stopCapture());
            default ->
                Response.text(
                        404, "There are GET /, GET /state, POST /agent, POST /bundle, POST /trace and POST /capture.");
        };
    }

    /** Waits for a recording to start or to stop, and answers with its file. */
    private static Response outcomeOf(CompletableFuture<Path> recording) {
        try {
            Path file = recording.get(RECORDING_WAIT_SECONDS, TimeUnit.SECONDS);
            return Response.text(200, file.toAbsolutePath().toString());
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            return Response.text(
                    cause instanceof IllegalStateException ? 400 : 500, String.valueOf(cause.getMessage()));
        } catch (TimeoutException _) {
            return Response.ACCEPTED;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Response.ACCEPTED;
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
