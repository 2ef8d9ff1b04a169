package khora.plugins.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import khora.api.control.AgentMode;

/**
 * The query parameters of a request. An accessor throws {@link IllegalArgumentException} for a missing or bad value.
 */
record QueryParameters(Map<String, String> values) {
    static QueryParameters of(URI address) {
        Map<String, String> values = new HashMap<>();
        for (String pair : Objects.toString(address.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            values.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
        return new QueryParameters(values);
    }

    String text(String name) {
        String value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("The parameter " + name + " is missing.");
        }
        return value;
    }

    long count(String name) {
        String value = values.getOrDefault(name, "0");
        if (!value.matches("[0-9]{1,18}")) {
            throw new IllegalArgumentException("The parameter " + name + " must be a whole number from 0 on.");
        }
        return Long.parseLong(value);
    }

    boolean flag(String name) {
        return switch (text(name)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("The parameter " + name + " must be true or false.");
        };
    }

    boolean isStart() {
        return switch (text("action")) {
            case "start" -> true;
            case "stop" -> false;
            default -> throw new IllegalArgumentException("The action must be start or stop.");
        };
    }

    AgentMode mode() {
        return switch (text("mode")) {
            case "learning" -> AgentMode.LEARNING;
            case "stable" -> AgentMode.STABLE;
            case "manual" -> new AgentMode.Manual(text("strategy"));
            case "bounded" -> new AgentMode.Bounded(values.get("min"), values.get("max"));
            default -> throw new IllegalArgumentException("The mode must be learning, stable, manual or bounded.");
        };
    }
}
