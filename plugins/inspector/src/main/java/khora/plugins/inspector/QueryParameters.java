package khora.plugins.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import khora.api.control.AgentMode;
import khora.api.ecs.Entity;

/**
 * The query parameters of a request. An accessor throws {@link IllegalArgumentException} for a missing or bad value.
 */
record QueryParameters(Map<String, String> values) {
    private static final Pattern INDEX_AND_GENERATION = Pattern.compile("([0-9]+)v([0-9]+)");

    static QueryParameters of(URI address) {
        Map<String, String> values = new HashMap<>();
        for (String pair : Objects.toString(address.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            values.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
        return new QueryParameters(values);
    }

    /** Refuses any other parameter than these and the token, since a misspelt filter or count would go unnoticed. */
    QueryParameters only(String... names) {
        for (String name : values.keySet()) {
            if (!name.isEmpty() && !name.equals("token") && !List.of(names).contains(name)) {
                throw new IllegalArgumentException(
                        "There is no parameter " + name + ". This route takes " + String.join(", ", names) + ".");
            }
        }
        return this;
    }

    String text(String name) {
        String value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("The parameter " + name + " is missing.");
        }
        return value;
    }

    /** Returns the names in a list that is separated by commas, which may be missing. */
    List<String> list(String name) {
        return Stream.of(values.getOrDefault(name, "").split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Takes an entity's id as a number, or in the form that messages use: 12v1 has the index 12 and the generation 1. */
    long entity(String name) {
        String value = text(name);
        Matcher parts = INDEX_AND_GENERATION.matcher(value);
        try {
            long id = parts.matches()
                    ? (long) Integer.parseUnsignedInt(parts.group(2)) << Integer.SIZE | Integer.parseInt(parts.group(1))
                    : Long.parseLong(value);
            if (Entity.isProvisional(id)) {
                throw new NumberFormatException(value);
            }
            return id;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "The parameter " + name + " must be an entity's id, such as 4294967308 or 12v1.", e);
        }
    }

    int smallCount(String name, int ifMissing) {
        long count = count(name, ifMissing);
        if (count > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("The parameter " + name + " is too large.");
        }
        return (int) count;
    }

    long count(String name, long ifMissing) {
        return values.containsKey(name) ? count(name) : ifMissing;
    }

    long count(String name) {
        String value = text(name);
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
