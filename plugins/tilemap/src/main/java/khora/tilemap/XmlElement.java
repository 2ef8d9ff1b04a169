package khora.tilemap;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of one of Tiled's files, which knows its place and so can say where a mistake is. */
final class XmlElement {
    private static final int MAX_ELEMENTS = 1 << 20;
    private static final int MAX_DEPTH = 64;

    final MapFile file;
    final String name;
    final List<XmlElement> children = new ArrayList<>(0);
    final StringBuilder content = new StringBuilder(0);
    final Map<String, String> attributes = new HashMap<>(4);
    private final int line;

    private XmlElement(MapFile file, String name, int line) {
        this.file = file;
        this.name = name;
        this.line = line;
    }

    /** Reads a file with a certain root. A document type is passed over, so no entity is defined and nothing is fetched. */
    static XmlElement read(MapFile file, String root) throws MapException {
        byte[] bytes = file.read();
        if (new String(bytes, 0, Math.min(bytes.length, 16), StandardCharsets.UTF_8)
                .strip()
                .startsWith("{")) {
            throw new MapException(
                    file + " is in Tiled's JSON format, which is not supported. Save it as XML: TMX, TSX or TX.");
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            XmlElement element = parse(file, factory.createXMLStreamReader(new ByteArrayInputStream(bytes)));
            if (!element.name.equals(root)) {
                throw element.bad("should be <" + root + ">");
            }
            return element;
        } catch (XMLStreamException e) {
            String where = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNumber();
            throw new MapException(file + where + " is not well-formed XML: "
                    + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""));
        }
    }

    private static XmlElement parse(MapFile file, XMLStreamReader xml) throws XMLStreamException, MapException {
        XmlElement document = new XmlElement(file, "", 0);
        Deque<XmlElement> open = new ArrayDeque<>(List.of(document));
        for (int count = 0; xml.hasNext(); ) {
            int event = xml.next();
            XmlElement parent = open.getLast();
            if (event == XMLStreamConstants.START_ELEMENT
                    && (parent.name.equals("data") || parent.name.equals("chunk"))
                    && xml.getLocalName().equals("tile")) {
                // The oldest encoding has an element for each cell. It is kept as the CSV that it amounts to.
                parent.content
                        .append(requireNonNullElse(xml.getAttributeValue(null, "gid"), "0"))
                        .append(',');
                var _ = xml.getElementText();
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                XmlElement element = new XmlElement(
                        file, xml.getLocalName(), xml.getLocation().getLineNumber());
                if (++count > MAX_ELEMENTS || open.size() > MAX_DEPTH) {
                    throw element.bad("is past the limit of " + MAX_ELEMENTS + " elements, " + MAX_DEPTH + " deep");
                }
                for (int i = 0; i < xml.getAttributeCount(); i++) {
                    element.attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
                }
                parent.children.add(element);
                open.add(element);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.removeLast();
            } else if (event == XMLStreamConstants.ENTITY_REFERENCE) {
                throw parent.bad("uses the XML entity " + xml.getLocalName() + ", and none is resolved");
            } else if (xml.isCharacters()) {
                parent.content.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return document.children.getFirst();
    }

    /** Returns a copy that has a template's attributes and children before its own. */
    XmlElement over(XmlElement template) {
        XmlElement merged = new XmlElement(file, name, line);
        for (XmlElement source : List.of(template, this)) {
            merged.attributes.putAll(source.attributes);
            merged.children.addAll(source.children);
        }
        return merged;
    }

    MapException bad(String problem) {
        String own = attributes.containsKey("name") ? " \"" + attributes.get("name") + "\"" : "";
        return new MapException(file + ":" + line + ": <" + name + ">" + own + " " + problem + ".");
    }

    List<XmlElement> children(String wanted) {
        return children.stream().filter(child -> child.name.equals(wanted)).toList();
    }

    /** Returns the last child of a name, which is an object's own where a template has one too. */
    Optional<XmlElement> child(String wanted) {
        return children(wanted).reversed().stream().findFirst();
    }

    /** Returns the file that an attribute names. */
    MapFile fileNamedBy(String attribute) throws MapException {
        try {
            return file.sibling(required(attribute));
        } catch (InvalidPathException e) {
            throw bad("has a " + attribute + " that is no file name");
        }
    }

    boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    String text(String attribute, String fallback) {
        return attributes.getOrDefault(attribute, fallback);
    }

    /** Returns the class, which Tiled 1.9 alone does not call the type. */
    String type(String fallback) {
        String type = text("type", text("class", ""));
        return type.isEmpty() ? fallback : type;
    }

    String required(String attribute) throws MapException {
        String value = attributes.get(attribute);
        if (value == null) {
            throw bad("has no " + attribute);
        }
        return value;
    }

    float number(String attribute, float fallback) throws MapException {
        return has(attribute) ? parseNumber(attribute, required(attribute)) : fallback;
    }

    float parseNumber(String attribute, String text) throws MapException {
        try {
            float value = Float.parseFloat(text);
            if (Float.isFinite(value)) {
                return value;
            }
        } catch (NumberFormatException _) {
            // It gets the message below.
        }
        throw bad("has the " + attribute + " \"" + text + "\", which is not a number");
    }

    /** Reads 32 bits, with or without a sign, since a tile's number has flags in the top ones. */
    int whole(String attribute, int fallback) throws MapException {
        String text = text(attribute, String.valueOf(fallback)).strip();
        if (!text.matches("-?\\d{1,10}")
                || Long.parseLong(text) > 0xFFFF_FFFFL
                || Long.parseLong(text) < Integer.MIN_VALUE) {
            throw bad("has the " + attribute + " \"" + text + "\", which is not a whole number");
        }
        return (int) Long.parseLong(text);
    }

    int wholeWithin(String attribute, int least, int most) throws MapException {
        int value = has(attribute) || least > 0 ? whole(attribute, least - 1) : 0;
        if (value < least || value > most) {
            throw bad(
                    "needs a " + attribute + " from " + least + " to " + most + ", and has " + text(attribute, "none"));
        }
        return value;
    }

    /** Reads RRGGBB or AARRGGBB, with or without a hash. */
    int colour(String attribute, int fallback) throws MapException {
        String digits = text(attribute, "").replaceFirst("^#", "");
        if (!digits.matches("(\\p{XDigit}{6}|\\p{XDigit}{8})?")) {
            throw bad("has the " + attribute + " \"" + text(attribute, "") + "\", which is not a colour");
        }
        return digits.isEmpty()
                ? fallback
                : Integer.parseUnsignedInt(digits, 16) | (digits.length() == 6 ? 0xFF00_0000 : 0);
    }
}
