package khora.plugins.inspector;

/** The answer to a request. */
record Response(int status, String type, String body) {
    static final Response ACCEPTED = text(202, "Accepted.");

    static Response text(int status, String body) {
        return new Response(status, "text/plain", body);
    }

    static Response json(String body) {
        return new Response(200, "application/json", body);
    }
}
