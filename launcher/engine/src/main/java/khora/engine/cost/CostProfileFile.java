package khora.engine.cost;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import khora.api.spi.AtomicFile;
import khora.dcc.link.RememberedCosts.Measured;
import khora.formats.BadInputException;
import khora.formats.toml.TomlText;
import khora.formats.toml.TomlValue;

/** Reads and writes a cost profile. {@code docs/formats.md} specifies it. */
final class CostProfileFile {
    private static final String FORMAT = "khora_costs";
    private static final int VERSION = 1;

    /** Bounds the agents that pile up as plugins come and go. */
    static final int MAX_AGENTS = 256;

    /** No measurement gives more, so a larger number means damage. */
    private static final double MAX_MS_PER_QUOTED_MS = 1e6;

    private static final double MAX_SWITCH_MS = 60_000;

    /**
     * The line that marks a profile is looked for in this many bytes, so that even a huge or a damaged one is known.
     */
    private static final int HEAD_BYTES = 4096;

    private static final Pattern MARK = Pattern.compile("(?m)^[^\\w#]*" + FORMAT + "\\b(?:\\s*=\\s*(\\d+))?");

    /** What is remembered of one agent. */
    record Entry(String agent, Origin origin, Map<String, Measured> strategies) {}

    private CostProfileFile() {}

    /**
     * Says why what is at this path must not be replaced, if it must not. Only a profile that this Khora could have
     * written may be.
     */
    static Optional<String> reasonToKeep(Path file) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        if (!Files.isRegularFile(file)) {
            return Optional.of("is not a regular file");
        }
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            // A crash can leave a file of zeros, and UTF-16 has one in every other byte.
            head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1).replace("\0", "");
        } catch (IOException e) {
            return Optional.of("cannot be read: " + AtomicFile.describe(e));
        }
        Matcher mark = MARK.matcher(head);
        if (!mark.find()) {
            boolean cutShort = FORMAT.startsWith(head.strip()) && file.toFile().length() <= TomlText.MAX_BYTES;
            return cutShort ? Optional.empty() : Optional.of("is not a cost profile");
        }
        return mark.group(1) != null && new BigInteger(mark.group(1)).compareTo(BigInteger.valueOf(VERSION)) > 0
                ? Optional.of("is a cost profile of a newer Khora, which this one cannot read")
                : Optional.empty();
    }

    /** Returns the entries, latest first, or throws a {@link BadInputException} that names the cause. */
    static List<Entry> read(Path file) {
        String text = TomlText.textOf(file);
        if (text.isBlank()) {
            throw new BadInputException(file + " is empty.");
        }
        TomlValue document = TomlText.parse(file.toString(), text);
        TomlValue format = document.require(FORMAT);
        if (format.whole() != VERSION) {
            throw format.mustBe(String.valueOf(VERSION));
        }
        return document.find("agent").map(TomlValue::list).orElse(List.of()).stream()
                .map(CostProfileFile::entry)
                .toList();
    }

    private static Entry entry(TomlValue agent) {
        Map<String, Measured> strategies = new HashMap<>();
        for (TomlValue strategy : agent.require("strategies").entries()) {
            strategies.put(
                    strategy.key(),
                    new Measured(
                            strategy.require("ms_per_quoted_ms").number(0, MAX_MS_PER_QUOTED_MS),
                            strategy.require("switch_ms").number(0, MAX_SWITCH_MS)));
        }
        return new Entry(
                agent.require("name").text(),
                new Origin(
                        agent.require("machine").text(),
                        agent.require("khora").text(),
                        agent.require("game").text(),
                        agent.require("code").text()),
                strategies);
    }

    /** Replaces the file with as many of the entries as its limits allow. The earlier ones have precedence. */
    static void write(Path file, List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes((FORMAT + " = " + VERSION + "\n").getBytes(StandardCharsets.UTF_8));
        entries.stream().limit(MAX_AGENTS).forEach(entry -> {
            byte[] table = toToml(entry).getBytes(StandardCharsets.UTF_8);
            if (bytes.size() + table.length <= TomlText.MAX_BYTES) {
                bytes.writeBytes(table);
            }
        });
        AtomicFile.write(file, channel -> bytes.writeTo(Channels.newOutputStream(channel)));
    }

    private static String toToml(Entry entry) {
        Origin origin = entry.origin();
        StringBuilder text = new StringBuilder("\n[[agent]]\n");
        text.append("name = ").append(TomlText.quoted(entry.agent()));
        text.append("\nmachine = ").append(TomlText.quoted(origin.machine()));
        text.append("\nkhora = ").append(TomlText.quoted(origin.khora()));
        text.append("\ngame = ").append(TomlText.quoted(origin.game()));
        text.append("\ncode = ").append(TomlText.quoted(origin.code()));
        text.append("\n[agent.strategies]\n");
        new TreeMap<>(entry.strategies()).forEach((name, costs) -> {
            // One figure that reading would refuse must not cost the next run all the others.
            if (isWithin(costs.msPerQuotedMs(), MAX_MS_PER_QUOTED_MS) && isWithin(costs.switchMs(), MAX_SWITCH_MS)) {
                text.append(TomlText.quoted(name))
                        .append(" = { ms_per_quoted_ms = ")
                        .append((float) costs.msPerQuotedMs())
                        .append(", switch_ms = ")
                        .append((float) costs.switchMs())
                        .append(" }\n");
            }
        });
        return text.toString();
    }

    private static boolean isWithin(double value, double most) {
        return value >= 0 && value <= most;
    }
}
