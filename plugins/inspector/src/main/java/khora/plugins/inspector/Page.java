package khora.plugins.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The page as one document, so that the browser needs the token for nothing else but the routes. */
final class Page {
    /** They share one scope. The last one starts the page. */
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "server.js",
            "charts.js",
            "frames.js",
            "health.js",
            "time.js",
            "agents.js",
            "values.js",
            "entities.js",
            "decisions.js",
            "tables.js",
            "page.js");

    private final String html;

    Page() throws IOException {
        StringBuilder script = new StringBuilder("'use strict';\n");
        for (String name : SCRIPTS) {
            script.append(resource(name));
        }
        html = resource("page.html").replace("@STYLE@", resource("page.css")).replace("@SCRIPT@", script);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Returns the page with the nonce that the content security policy asks of its script and its style. */
    Response with(String nonce) {
        return new Response(200, "text/html", html.replace("@NONCE@", nonce));
    }
}
