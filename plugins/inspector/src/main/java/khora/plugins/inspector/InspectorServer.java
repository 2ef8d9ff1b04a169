package khora.plugins.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import khora.api.inspect.Console;

/** The HTTP server. It listens on the loopback address only, and guards every route alike. */
final class InspectorServer implements AutoCloseable {
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Routes routes;
    private final HttpServer http;
    private final RequestAuthorizer authorizer;

    InspectorServer(int port, Console console) throws IOException {
        routes = new Routes(console);
        http = HttpServer.create(new InetSocketAddress(Inet4Address.ofLiteral("127.0.0.1"), port), 0);
        authorizer = new RequestAuthorizer(http.getAddress().getPort());
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        http.start();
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
                    .orElseGet(() -> routes.answer(route, parameters, nonce));
        } catch (IllegalArgumentException e) {
            return Response.text(400, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
