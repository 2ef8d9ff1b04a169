package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import java.io.DataInput;
import java.io.DataOutput;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.agent.AgentContext;
import khora.api.agent.EntityHook;
import khora.api.ecs.Entity;
import khora.api.ecs.Lookup;
import khora.api.ecs.PrivateState;
import khora.api.ecs.Query;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.api.game.Input;
import khora.api.game.Key;
import org.junit.jupiter.api.Test;
import sample.Total;
import sample.TotalColumn;

class AgentContextTest extends EngineFixture {
    private void join(Consumer<AgentContext> onJoin) {
        game.addAgent(new ScriptedAgent(onJoin, () -> {}));
        engine.step();
    }

    @Test
    void aHookCannotChangeTheWorld() {
        start();
        List<Throwable> refusals = new ArrayList<>();
        join(context -> {
            Query writing = context.query().writes(Total.class).build();
            context.onAdd(Total.class, (scope, entity) -> {
                refusals.add(catchThrowable(() -> scope.set(entity, new Total(1))));
                refusals.add(catchThrowable(() -> scope.commands().despawn(entity)));
                refusals.add(catchThrowable(() -> writing.forEach(scope, _ -> {})));
            });
        });

        Entity spawned = engine.world().spawn(new Total(5));

        assertThat(refusals)
                .hasSize(3)
                .allSatisfy(refusal ->
                        assertThat(refusal).hasMessageContainingAll("the agent scripted", "read-only", "in a system"));
        assertThat(engine.world().get(spawned, Total.class)).isEqualTo(new Total(5));
    }

    @Test
    void anAgentReadsTheKeyboard() {
        ScriptedDisplay display = new ScriptedDisplay();
        engine = builder().display(display).start();
        List<Boolean> held = new ArrayList<>();
        join(context -> {
            Input input = context.service(Input.class);
            context.schedule().system("keys").runOnce((_, _) -> held.add(input.isDown(Key.W)));
        });

        display.key(Key.W, true);
        engine.step();

        assertThat(held).containsExactly(false, true);
    }

    @Test
    void hooksAndPrivateStateAllocateNothing() {
        start();
        long[] sum = {0};
        join(context -> {
            EntityHook hook = (scope, entity) -> {
                Lookup<TotalColumn> totals = scope.lookup(TotalColumn.TYPE);
                int row = totals.find(entity);
                sum[0] += totals.read().value(row);
            };
            context.onAdd(Total.class, hook);
            context.onRemove(Total.class, hook);
            context.onDespawn(hook);
            context.onRestore(_ -> sum[0]++);
            context.addState("nothing", new PrivateState() {
                @Override
                public void write(DataOutput out) {}

                @Override
                public void read(DataInput in) {}

                @Override
                public void clear() {}
            });
        });
        World world = engine.world();
        Template one = world.template(new Total(1));
        Snapshot snapshot = world.snapshot();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        // The first rounds grow buffers, and the JIT may allocate in any.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 100; i++) {
                world.despawn(world.spawn(one));
                world.snapshot(snapshot);
                world.restore(snapshot);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
        assertThat(sum[0]).isEqualTo(1 + 4 * 1000);
    }

    @Test
    void aServiceThatTheEngineLacksIsNamed() {
        start();
        List<AgentContext> contexts = new ArrayList<>();
        join(contexts::add);

        assertThatThrownBy(() -> contexts.getFirst().service(World.class))
                .hasMessageContainingAll("Input, Control, Audio and AudioLane", "khora.api.ecs.World");
    }
}
