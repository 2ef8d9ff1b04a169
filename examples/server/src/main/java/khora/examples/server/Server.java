package khora.examples.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Steps its rooms until standard input, which stands in for the network, ends. The line {@code ROOM PLAYER X Y} sets a
 * player's goal, {@code ROOM} prints the positions in a room, and {@code ROOM undo STEPS} takes it back in time. The
 * optional argument is a plugin folder.
 */
public final class Server {
    private static final Pattern REQUEST =
            Pattern.compile("(\\w+)(?: (\\w{1,32}) (-?\\d{1,9}) (-?\\d{1,9})| undo ([1-9]\\d{0,8}))?");

    private final SequencedMap<String, Room> rooms = new LinkedHashMap<>();

    private Server() {}

    /** Runs the server. */
    public static void main(String[] arguments) {
        new Server().run(arguments.length == 0 ? null : Path.of(arguments[0]));
    }

    private void run(@Nullable Path plugins) {
        try {
            List.of("hall", "garden", "cellar").forEach(name -> rooms.put(name, new Room(plugins)));
            Thread network = Thread.ofPlatform().name("network").daemon().start(this::listen);
            for (boolean listening = true; listening; ) {
                // Check before stepping, so that one more step runs after the input ends and serves the last requests.
                listening = network.isAlive();
                rooms.firstEntry().getValue().awaitNextStep();
                rooms.values().forEach(Room::step);
            }
        } finally {
            rooms.values().forEach(Room::close);
        }
    }

    private void listen() {
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(String::strip)
                .forEach(this::serve);
    }

    private void serve(String line) {
        Matcher request = REQUEST.matcher(line);
        Room room = request.matches() ? rooms.get(request.group(1)) : null;
        if (room == null) {
            IO.println("Say ROOM, ROOM PLAYER X Y, or ROOM undo STEPS. The rooms are " + rooms.keySet() + ".");
            return;
        }
        if (request.group(5) != null) {
            IO.println(room.undo(Integer.parseInt(request.group(5)))
                    .handle((step, failure) -> failure == null
                            ? request.group(1) + " is back at step " + step
                            : "There is nothing to undo yet.")
                    .join());
            return;
        }
        boolean taken = request.group(2) == null
                ? room.look(players -> IO.println(request.group(1) + ": " + players))
                : room.send(request.group(2), Integer.parseInt(request.group(3)), Integer.parseInt(request.group(4)));
        if (!taken) {
            IO.println("The room is busy. Say that again.");
        }
    }
}
