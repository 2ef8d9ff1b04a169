package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.invoke.MethodHandle;
import java.util.List;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.generated.Binding;
import khora.api.spi.HostedWorld;
import org.junit.jupiter.api.Test;

/** A change of the marking call site's target is what makes the JIT drop every loop that writes the component. */
class MarkingAcrossSwapsTest extends WorldFixture {
    @ComponentData
    record Watched(int value) {}

    private final Entity entity = world.spawn(new Watched(0));
    private final MethodHandle unmarked = marking();

    private static MethodHandle marking() {
        return Binding.of(Watched.class).folds().marking().site().getTarget();
    }

    @Test
    void settersGoOnMarkingUntilTheFrameAfterASwapHasEnded() {
        Query filter = world.query().changed(Watched.class).build();
        MethodHandle marked = marking();

        var _ = ((HostedWorld) world).swapTypes(_ -> false, _ -> false, List.of());
        filter.close();
        world.set(entity, new Watched(1));

        assertThat(marking()).isSameAs(marked).isNotSameAs(unmarked);
        world.maintain();
        assertThat(marking()).isSameAs(unmarked);
        assertThat(world.get(entity, Watched.class).value()).isOne();
    }
}
