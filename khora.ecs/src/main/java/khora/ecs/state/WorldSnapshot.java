package khora.ecs.state;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Snapshot;
import khora.ecs.save.SaveWriter;

/** Implements a snapshot: an image of every part of one world. */
final class WorldSnapshot implements Snapshot {
    final WorldState owner;
    final List<StatePart.Image> images;
    private final List<StatePart> parts;
    private long step;

    /** False while a capture is under way, and so after one that ran out of memory. */
    private boolean whole;

    WorldSnapshot(WorldState owner, List<StatePart> parts, boolean borrows) {
        this.owner = owner;
        this.parts = parts;
        this.images = parts.stream().map(part -> part.newImage(borrows)).toList();
        images.forEach(image -> image.join(images));
    }

    @Override
    public long step() {
        return step;
    }

    boolean isWhole() {
        return whole;
    }

    void capture(long currentStep) {
        whole = false;
        for (int i = 0; i < images.size(); i++) {
            images.get(i).capture();
        }
        step = currentStep;
        whole = true;
    }

    void write(SaveWriter out) throws IOException {
        out.integer((int) images.stream().filter(StatePart.Image::hasSection).count());
        for (int i = 0; i < parts.size(); i++) {
            if (images.get(i).hasSection()) {
                out.text(parts.get(i).section());
                images.get(i).write(out);
            }
        }
    }

    void forEachColumn(Consumer<ColumnImage> action) {
        images.forEach(image -> image.forEachColumn(action));
    }
}
