package khora.api.render;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Sprites that follow each other in time. It has no state, so any number of entities share it, and it rewinds with them. Immutable. */
public final class Animation {
    private final List<Sprite> frames;

    /** The time at which each frame ends. */
    private final double[] ends;

    private final boolean loops;

    private Animation(List<Sprite> frames, double[] ends, boolean loops) {
        this.frames = frames;
        this.ends = ends;
        this.loops = loops;
    }

    /** Returns a loop. Each frame lasts for the seconds at its position, and the last of those serves all further frames. */
    public static Animation of(List<Sprite> frames, double... seconds) {
        if (seconds.length == 0
                || seconds.length > frames.size()
                || !DoubleStream.of(seconds).allMatch(each -> each > 0)) {
            throw new IllegalArgumentException(
                    "An animation needs frames, and from one positive time to one for each; this one has "
                            + frames.size() + " and " + Arrays.toString(seconds) + ".");
        }
        double[] ends = new double[frames.size()];
        Arrays.setAll(ends, i -> (i == 0 ? 0 : ends[i - 1]) + seconds[Math.min(i, seconds.length - 1)]);
        return new Animation(List.copyOf(frames), ends, true);
    }

    /** Returns the same frames, of which the last stays. */
    public Animation once() {
        return new Animation(frames, ends, false);
    }

    /** Returns the frame at a time since the start. */
    public Sprite at(double seconds) {
        double length = ends[ends.length - 1];
        int found = Arrays.binarySearch(ends, loops ? seconds - Math.floor(seconds / length) * length : seconds);
        return frames.get(Math.min(ends.length - 1, found >= 0 ? found + 1 : -found - 1));
    }
}
