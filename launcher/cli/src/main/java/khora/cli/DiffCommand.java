package khora.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import khora.api.ecs.Entity;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.StateDump;
import khora.api.spi.StateDump.Difference;
import khora.cli.log.ControlCharacters;
import khora.ecs.Worlds;
import khora.formats.json.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code khora diff}: compares two saves by the schemas that they carry, so it needs no game. */
@Command(
        name = "diff",
        description = "Say what differs between two saves. Status 0: nothing; 1: something; 2: a bad file.")
final class DiffCommand implements Callable<Integer> {
    private static final int DIFFERENT = 1;

    @Parameters(index = "0", paramLabel = "A.sav", description = "A save.")
    Path first = Path.of("");

    @Parameters(index = "1", paramLabel = "B.sav", description = "Another.")
    Path second = Path.of("");

    @Option(names = "--json", description = "Print a JSON object in place of lines.")
    boolean json;

    private record Loaded(StateDump values, long hash) {}

    @Override
    public Integer call() {
        Loaded a = load(first);
        Loaded b = load(second);
        List<Difference> differences = a.values.differences(b.values).toList();
        if (differences.isEmpty() && a.hash != b.hash) {
            differences = List.of(new Difference(Entity.NO_ID, "order of rows, links or free ids", hash(a), hash(b)));
        }
        System.out.print(
                json
                        ? toJson(differences)
                        : differences.stream().map(DiffCommand::line).collect(joining()));
        return differences.isEmpty() ? 0 : DIFFERENT;
    }

    private static Loaded load(Path file) {
        try (World world = Worlds.create()) {
            world.load(file);
            return new Loaded(((HostedWorld) world).browser().dumpWithPrivateStates(), world.stateHash());
        } catch (SaveException e) {
            throw new CommandFailure(CommandFailure.BAD_INPUT, String.valueOf(e.getMessage()));
        }
    }

    private static String hash(Loaded save) {
        return "hash " + HexFormat.of().toHexDigits(save.hash);
    }

    private static String line(Difference difference) {
        String entity = difference.entity() == Entity.NO_ID ? "world" : new Entity(difference.entity()).toString();
        return ControlCharacters.escape(
                        entity + "  " + difference.field() + ": " + difference.first() + " -> " + difference.second())
                + System.lineSeparator();
    }

    private static String toJson(List<Difference> differences) {
        return Json.document(out -> Json.objects(out, "differences", differences, (difference, _) -> {
            if (difference.entity() == Entity.NO_ID) {
                out.writeNullProperty("entity");
            } else {
                out.writeStringProperty("entity", Long.toString(difference.entity()));
            }
            out.writeStringProperty("field", difference.field())
                    .writeStringProperty("a", difference.first())
                    .writeStringProperty("b", difference.second());
        }));
    }
}
