package khora.api.audio;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import khora.api.spi.Media;
import org.jspecify.annotations.Nullable;

/** A piece that loops without a gap. An Ogg file is decoded while it plays. Immutable. */
public final class Music {
    private final @Nullable Supplier<SampleStream> streams;
    private final boolean loops;
    private final Optional<String> problem;

    private Music(@Nullable Supplier<SampleStream> streams, boolean loops, Optional<String> problem) {
        this.streams = streams;
        this.loops = loops;
        this.problem = problem;
    }

    /** Reads a file as {@link Sound#load} does, but of any length. */
    public static Music load(Class<?> owner, String resource) {
        try {
            return new Music(Media.get().openSound(Media.read(owner, resource)), true, Optional.empty());
        } catch (IOException e) {
            return new Music(null, false, Optional.of(Media.refuse("The music " + resource + " is silent", e)));
        }
    }

    /** Returns the same piece, to be played once. */
    public Music once() {
        return new Music(streams, false, problem);
    }

    /** Says whether it starts again at its end. */
    public boolean loops() {
        return loops;
    }

    /** Returns why its file was refused, if it was. */
    public Optional<String> problem() {
        return problem;
    }

    /** For an audio agent: returns a new stream, which the caller closes, unless the file was refused. */
    public Optional<SampleStream> open() {
        return Optional.ofNullable(streams).map(Supplier::get);
    }
}
