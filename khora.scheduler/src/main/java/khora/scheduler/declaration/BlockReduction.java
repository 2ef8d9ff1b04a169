package khora.scheduler.declaration;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import khora.api.ecs.Block;
import khora.api.schedule.Reduction;
import khora.api.spi.BlockIdentity;
import org.jspecify.annotations.Nullable;

/** A partial result per block. Each is written by the one worker that has the block. */
public final class BlockReduction implements Reduction {
    private final double identity;
    private final DoubleBinaryOperator combine;
    private double[] partials = {};
    private int count;
    private double result;

    /** The port of the system that is running with this reduction. */
    private @Nullable Object origin;

    public BlockReduction(double identity, DoubleBinaryOperator combine) {
        this.identity = identity;
        this.combine = combine;
        this.result = identity;
    }

    public void begin(Object port, int units) {
        if (partials.length < units) {
            partials = new double[units * 2];
        }
        Arrays.fill(partials, 0, units, identity);
        count = units;
        origin = port;
    }

    @Override
    public void add(Block block, double value) {
        BlockIdentity source = (BlockIdentity) block;
        if (source.origin() != origin) {
            throw new IllegalStateException(
                    "A reduction was added to without being declared. Add .reduces(reduction).");
        }
        partials[source.unit()] = combine.applyAsDouble(partials[source.unit()], value);
    }

    public void drop(int unit) {
        partials[unit] = identity;
    }

    public void end() {
        origin = null;
        double combined = identity;
        for (int unit = 0; unit < count; unit++) {
            combined = combine.applyAsDouble(combined, partials[unit]);
        }
        result = combined;
    }

    @Override
    public double result() {
        return result;
    }
}
