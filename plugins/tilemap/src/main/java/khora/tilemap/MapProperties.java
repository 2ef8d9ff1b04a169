package khora.tilemap;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The custom properties of a map, a layer, a tile or an object. Immutable.
 *
 * @param values each as Tiled writes it. A member of a class goes by {@code property.member}
 */
public record MapProperties(Map<String, String> values) {
    static final MapProperties NONE = new MapProperties(Map.of());

    /** Copies the values. */
    public MapProperties {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** Returns a property's text. */
    public String text(String name, String fallback) {
        return values.getOrDefault(name, fallback);
    }

    /** Returns a number, or an object's id, or throws if the property is something else. */
    public double number(String name, double fallback) {
        try {
            return values.containsKey(name) ? Double.parseDouble(values.get(name)) : fallback;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "The property " + name + " is \"" + values.get(name) + "\", which is not a number.", e);
        }
    }

    /** Says whether a property is there and true. */
    public boolean flag(String name) {
        return "true".equals(values.get(name));
    }

    /** Returns these with others that win over them. */
    MapProperties with(MapProperties others) {
        Map<String, String> merged = new LinkedHashMap<>(values);
        merged.putAll(others.values);
        return merged.isEmpty() ? NONE : new MapProperties(merged);
    }

    /** Reads the properties of an element. */
    static MapProperties of(XmlElement owner) throws MapException {
        Map<String, String> values = new LinkedHashMap<>();
        collect(owner, "", values);
        return values.isEmpty() ? NONE : new MapProperties(values);
    }

    private static void collect(XmlElement owner, String prefix, Map<String, String> values) throws MapException {
        for (XmlElement list : owner.children("properties")) {
            for (XmlElement property : list.children("property")) {
                String name = prefix + property.required("name");
                List<XmlElement> items = property.children("item");
                for (int i = 0; i < items.size(); i++) {
                    collectValue(items.get(i), name + "." + i, values);
                }
                collectValue(property, name, values);
            }
        }
    }

    /** Tiled writes a text of several lines as the element's content. */
    private static void collectValue(XmlElement property, String name, Map<String, String> values) throws MapException {
        if (property.children.isEmpty()) {
            values.put(name, property.text("value", property.content.toString()));
        }
        collect(property, name + ".", values);
    }
}
