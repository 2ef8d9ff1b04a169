package khora.ecs.state;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.relation.Relations;
import khora.ecs.save.SaveWriter;
import khora.ecs.storage.ChunkedInts;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.WriteStamp;
import org.jspecify.annotations.Nullable;

/** A reusable copy of every relation's links. */
final class LinksImage implements StatePart.Image {
    private static final LinkGraph EMPTY = new LinkGraph();

    private final class TableImage {
        final LinkTable table;
        final ColumnImage values;
        LinkGraph graph = new LinkGraph();
        final IntPredicate isLink = link -> graph.isLink(link);
        boolean despawnsSources;

        /** The {@link WriteStamp} of the values when they were copied. */
        long stamp;

        TableImage(LinkTable table) {
            this.table = table;
            values = new ColumnImage(table.component(), borrows);
        }

        boolean capture(BooleanSupplier hasTime) {
            despawnsSources = table.despawnsSources();
            long current = table.values().sealStamp();
            if (current != stamp
                    || hasObjects()
                    || values.rows() != table.graph().used()) {
                values.captureValues(table.values(), 0, table.graph().used());
                stamp = current;
            }
            graph = borrows ? table.graph() : graph;
            return borrows || graph.copyFrom(table.graph(), hasTime);
        }

        /** Objects may have been changed in place, or replaced by a plugin swap, so no stamp vouches for them. */
        private boolean hasObjects() {
            return table.component().arrayLayout().hasObjects();
        }

        void restore() {
            table.reset(table.graph(), graph.used());
            table.setPolicyIfDormant(despawnsSources);
            table.graph().copyFrom(graph, () -> true);
            if (table.values().sealStamp() != stamp || hasObjects()) {
                table.values().copyRows(values.takeValuesToRestore(), 0, 0, graph.used());
                table.values().restoreStamp(stamp);
            }
        }

        void write(SaveWriter out) throws IOException {
            out.type(table.component());
            out.flag(despawnsSources);
            int[] bySource = graph.inOrderOf(LinkGraph.SOURCE);
            int[] positions = new int[graph.used()];
            out.integer(bySource.length);
            for (int position = 0; position < bySource.length; position++) {
                positions[bySource[position]] = position;
                out.integer(graph.entity(bySource[position], LinkGraph.SOURCE));
                out.integer(graph.entity(bySource[position], LinkGraph.TARGET));
            }
            for (int link : graph.inOrderOf(LinkGraph.TARGET)) {
                out.integer(positions[link]);
            }
            out.values(table.component(), LinksPart.gather(values.values(), bySource), 0, bySource.length);
        }
    }

    private final Relations relations;
    private final CodecRegistry codecs;
    private final boolean borrows;
    private final List<TableImage> images = new ArrayList<>();
    private final ChunkedInts degrees = new ChunkedInts();

    LinksImage(Relations relations, CodecRegistry codecs, boolean borrows) {
        this.relations = relations;
        this.codecs = codecs;
        this.borrows = borrows;
    }

    @Override
    public void capture() {
        captureSome(() -> true);
    }

    @Override
    public boolean captureSome(BooleanSupplier hasTime) {
        for (LinkTable table : relations.tables()) {
            if (imageOf(table) == null) {
                images.add(new TableImage(table));
            }
        }
        for (int i = 0; i < images.size(); i++) {
            if (!images.get(i).capture(hasTime)) {
                return false;
            }
        }
        return borrows || degrees.copyFrom(relations.degrees(), hasTime);
    }

    private @Nullable TableImage imageOf(LinkTable table) {
        for (int i = 0; i < images.size(); i++) {
            if (images.get(i).table == table) {
                return images.get(i);
            }
        }
        return null;
    }

    @Override
    public long bytesToGrow() {
        long bytes = 0;
        for (LinkTable table : relations.tables()) {
            TableImage image = imageOf(table);
            bytes += Math.max(0, bytes(table, table.graph()) - (image == null ? 0 : bytes(table, image.graph)));
        }
        return bytes;
    }

    private static long bytes(LinkTable table, LinkGraph graph) {
        return graph.bytes()
                + (long) graph.used() * table.component().arrayLayout().bytesPerRow();
    }

    @Override
    public void prepare() throws IOException {
        for (int i = 0; i < images.size(); i++) {
            images.get(i).values.prepare(codecs, images.get(i).isLink);
        }
    }

    @Override
    public void restore() {
        for (LinkTable table : relations.tables()) {
            TableImage image = imageOf(table);
            if (image != null) {
                image.restore();
            } else {
                table.reset(table.graph(), 0);
                table.graph().copyFrom(EMPTY, () -> true);
            }
        }
        relations.degrees().copyFrom(degrees, () -> true);
    }

    private List<TableImage> saved() {
        return images.stream()
                .filter(image ->
                        image.graph.size() > 0 && !image.table.component().isTransient())
                .sorted(Comparator.comparing(
                        image -> image.values.values().schema().name()))
                .toList();
    }

    @Override
    public boolean hasSection() {
        return !saved().isEmpty();
    }

    @Override
    public void write(SaveWriter out) throws IOException {
        out.list(saved(), image -> image.write(out));
    }

    @Override
    public void forEachColumn(Consumer<ColumnImage> action) {
        images.stream().map(image -> image.values).filter(ColumnImage::isFilled).forEach(action);
    }
}
