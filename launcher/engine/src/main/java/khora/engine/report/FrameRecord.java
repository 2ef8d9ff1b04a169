package khora.engine.report;

/** One frame's figures. The frame thread fills in the same one each time. */
public final class FrameRecord {
    public long startNanos;
    public long workNanos;
    public long targetNanos;
    public long baseTargetNanos;
    public double quality;
    public int switches;
    public boolean failed;
}
