package khora.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.spi.Arrangement;
import khora.api.spi.HostedWorld;
import khora.ecs.Worlds;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What a swept row and a lookup cost in each layout. The stock advisor's settings are these figures. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LayoutBenchmark.ROWS)
public class LayoutBenchmark {
    static final int ROWS = 100_000;
    private static final int FEW = 1000;
    private static final int MANY = 1_000_000;

    /** One component on many entities, in the layout that ends the benchmark's name. */
    public abstract static class Rig {
        final World world = Worlds.create();
        private final Record value;
        private final int count;
        long[] ids;
        Query query;

        Rig(Record value, int count) {
            this.value = value;
            this.count = count;
        }

        @Setup
        public void spawn(BenchmarkParams benchmark) {
            Arrangement arrangement = new Arrangement(layoutOf(benchmark), List.of("a", "b"));
            ((HostedWorld) world).layoutKeeper().prefer(Map.of(value.getClass().getCanonicalName(), arrangement));
            ids = Shapes.spawn(world, value, count);
            query = world.query().writes(value.getClass()).build();
            if (!world.layouts().containsValue(arrangement.layout())) {
                throw new IllegalStateException("The layouts are " + world.layouts());
            }
        }
    }

    static Layout layoutOf(BenchmarkParams benchmark) {
        String name = benchmark.getBenchmark();
        return Layout.valueOf(name.substring(name.lastIndexOf('_') + 1).toUpperCase(Locale.ROOT));
    }

    @State(Scope.Thread)
    public static class Thin extends Rig {
        public Thin() {
            super(Shapes.THIN, ROWS);
        }
    }

    @State(Scope.Thread)
    public static class Fat extends Rig {
        public Fat() {
            super(Shapes.FAT, ROWS);
        }
    }

    @State(Scope.Thread)
    public static class Few extends Rig {
        public Few() {
            super(Shapes.FAT, FEW);
        }
    }

    @State(Scope.Thread)
    public static class Many extends Rig {
        public Many() {
            super(Shapes.FAT, MANY);
        }
    }

    @Benchmark
    public void khora_layout_sweep_thin_fields(Thin state) {
        state.query.forEach(Shapes::sweepThin);
    }

    @Benchmark
    public float khora_layout_lookup_thin_fields(Thin state) {
        return Shapes.lookUpThin(state.world, state.ids);
    }

    @Benchmark
    public void khora_layout_sweep_thin_rows(Thin state) {
        state.query.forEach(Shapes::sweepThin);
    }

    @Benchmark
    public float khora_layout_lookup_thin_rows(Thin state) {
        return Shapes.lookUpThin(state.world, state.ids);
    }

    @Benchmark
    public void khora_layout_sweep_fat_fields(Fat state) {
        state.query.forEach(Shapes::sweepTwoOfFat);
    }

    @Benchmark
    public float khora_layout_lookup_fat_fields(Fat state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    public void khora_layout_sweep_fat_rows(Fat state) {
        state.query.forEach(Shapes::sweepTwoOfFat);
    }

    @Benchmark
    public float khora_layout_lookup_fat_rows(Fat state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    public void khora_layout_sweep_fat_split(Fat state) {
        state.query.forEach(Shapes::sweepTwoOfFat);
    }

    @Benchmark
    public float khora_layout_lookup_fat_split(Fat state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    @OperationsPerInvocation(FEW)
    public float khora_layout_lookup_few_fields(Few state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    @OperationsPerInvocation(FEW)
    public float khora_layout_lookup_few_rows(Few state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    @OperationsPerInvocation(MANY)
    public float khora_layout_lookup_many_fields(Many state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    @OperationsPerInvocation(MANY)
    public float khora_layout_lookup_many_rows(Many state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    @OperationsPerInvocation(MANY)
    public float khora_layout_lookup_many_split(Many state) {
        return Shapes.lookUpFat(state.world, state.ids, 0, state.ids.length);
    }

    @Benchmark
    @OperationsPerInvocation(MANY)
    public void khora_layout_sweep_many_fields(Many state) {
        state.query.forEach(Shapes::sweepHalfOfFat);
    }

    @Benchmark
    @OperationsPerInvocation(MANY)
    public void khora_layout_sweep_many_rows(Many state) {
        state.query.forEach(Shapes::sweepHalfOfFat);
    }
}
