package khora.engine.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import khora.api.inspect.Console;
import khora.api.spi.WorldBrowser;

/** Collects the entities that one request asks for, a few at a time. */
final class PageOfEntities implements WorldReader.Reading<WorldBrowser.Found> {
    private static final int ENTITIES_PER_PIECE = 64;

    /** A longer search answers with what it has, so that its caller does not take the game for hung. */
    private static final long MAX_NANOS = 3_000_000_000L;

    private final long startNanos = System.nanoTime();
    private final List<WorldBrowser.Summary> found = new ArrayList<>();
    private final WorldBrowser.Filter filter;
    private final int limit;
    private int position;

    PageOfEntities(WorldBrowser.Filter filter, int from, int limit) {
        if (limit < 1 || limit > Console.MAX_ENTITIES) {
            throw new IllegalArgumentException(
                    "The limit must be from 1 to " + Console.MAX_ENTITIES + ", not " + limit + ".");
        }
        if (from < 0) {
            throw new IllegalArgumentException("A search goes on from a position of 0 or more, not " + from + ".");
        }
        this.filter = filter;
        this.limit = limit;
        position = from;
    }

    @Override
    public Optional<WorldBrowser.Found> advance(WorldBrowser browser) {
        WorldBrowser.Found piece = browser.search(filter, position, Math.min(ENTITIES_PER_PIECE, limit - found.size()));
        found.addAll(piece.entities());
        position = piece.next();
        boolean done = position < 0 || found.size() == limit || System.nanoTime() - startNanos > MAX_NANOS;
        return done ? Optional.of(new WorldBrowser.Found(found, position)) : Optional.empty();
    }
}
