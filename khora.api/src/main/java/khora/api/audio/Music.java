package khora.api.audio;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import khora.api.media.MediaFiles;
import org.jspecify.annotations.Nullable;

/** A piece that loops without a gap. An Ogg file is decoded while it plays. Immutable. */
public final class Music {
    private final @Nullable Supplier<SampleStream> streams;
    private final boolean loops;
    private final Optional<String> problem;

    /** It is one object, since playing another one starts the piece again. */
    private final Music once;

    private Music(@Nullable Supplier<SampleStream> streams, boolean loops, Optional<String> problem) {
        this.streams = streams;
        this.loops = loops;
        this.problem = problem;
        once = loops ? new Music(streams, false, problem) : this;
    }

    /** Reads a file as {@link Sound#load} does, but of any length. */
    public static Music load(Class<?> owner, String resource) {
        try {
            return new Music(
                    MediaFiles.decoder(SoundDecoder.class).open(MediaFiles.read(owner, resource)),
                    true,
                    Optional.empty());
        } catch (IOException e) {
            return new Music(null, false, Optional.of(MediaFiles.refuse("The music " + resource + " is silent", e)));
        }
    }

    /** Returns the same piece, to be played once. */
    public Music once() {
        return once;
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
