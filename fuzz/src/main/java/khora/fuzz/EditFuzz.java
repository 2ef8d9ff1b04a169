package khora.fuzz;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.Injection;
import khora.ecs.Worlds;

/** Any field and value, on two lines, are an edit that leaves a world which can be read, or are refused and change nothing. */
public final class EditFuzz {
    enum Shade {
        LIGHT,
        DARK
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    @ComponentData
    record Edited(
            boolean on,
            char letter,
            short small,
            double large,
            Shade shade,
            Entity other,
            String text,
            @Capacity(2) long[] list) {}

    private EditFuzz() {}

    /** Writes a first input for each field. */
    public static void main(String[] arguments) throws IOException {
        List<String> edits = List.of(
                "on\ntrue",
                "letter\nx",
                "small\n-3",
                "large\n1e9",
                "shade\nDARK",
                "other\n0v1",
                "text\nhi",
                "list[].length\n2",
                "list[0]\n7");
        for (int i = 0; i < edits.size(); i++) {
            Files.writeString(Path.of(arguments[0], "edit-" + i), "Edited." + edits.get(i));
        }
    }

    /** Makes the edit. */
    public static void fuzzerTestOneInput(byte[] bytes) {
        String[] parts = (new String(bytes, StandardCharsets.UTF_8) + "\n").split("\n", 3);
        try (World world = Worlds.create()) {
            Entity entity =
                    world.spawn(new Edited(false, 'a', (short) 0, 0, Shade.LIGHT, Entity.NONE, "", new long[1]));
            long hash = world.stateHash();
            try {
                ((HostedWorld) world).browser().apply(new Injection.Edit(entity.id(), parts[0], parts[1]));
            } catch (IllegalArgumentException refusal) {
                if (world.stateHash() != hash) {
                    throw new AssertionError("A refused edit changes nothing", refusal);
                }
            }
            var _ = world.get(entity, Edited.class);
        }
    }
}
