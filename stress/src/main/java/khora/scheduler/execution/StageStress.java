package khora.scheduler.execution;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.World;
import khora.api.spi.SystemHost;
import khora.api.spi.SystemPort;
import khora.api.spi.Term;
import khora.ecs.Worlds;
import khora.scheduler.declaration.Declaration;
import khora.scheduler.declaration.Declarer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIII_Result;

/**
 * A real stage, of a system in two chunks and its successor, between the frame thread and one worker. The ports work on
 * plain fields, so whatever one step sees of another is owed to the stage's own hand-offs.
 */
@JCStressTest
@Outcome(id = "11, 11, 11, 1", expect = ACCEPTABLE, desc = "Shared, and each step saw both chunks done once.")
@Outcome(id = "11, 11, 11, 0", expect = ACCEPTABLE, desc = "The frame thread did it all.")
@Outcome(expect = FORBIDDEN, desc = "A chunk ran twice or never, or a step began early or saw stale data.")
@State
public class StageStress {
    private static final World WORLD = Worlds.create();
    private static final List<Declaration> SYSTEMS = declare();
    private static final Block BLOCK = anyBlock();

    private final int[] cells = new int[2];
    private final Stage stage;
    private int seenAtCommit;
    private int seenBySuccessor;
    private int seenAtFence;
    private volatile boolean over;

    public StageStress() {
        FrameState frame = new FrameState(() -> 0);
        Host host = new Host();
        List<Node> nodes = SYSTEMS.stream()
                .map(system -> new Node(new Runner(system, host, frame, new Chunking(2, false), 2)))
                .toList();
        nodes.getLast().predecessors = new Node[] {nodes.getFirst()};
        // The second actor stands in for a thread of the crew, which would be too slow to start for each sample.
        stage = new Stage(nodes, new Context(WORLD, host, frame, new Crew(1), (_, _) -> {}, new AtomicLongArray(16)));
    }

    private static List<Declaration> declare() {
        List<Declaration> systems = new ArrayList<>();
        for (String name : List.of("fill", "read")) {
            new Declarer(name, null, system -> {
                        systems.add(system);
                        return () -> {};
                    })
                    .parallel()
                    .run((_, _) -> {});
        }
        return systems;
    }

    private static Block anyBlock() {
        List<Block> blocks = new ArrayList<>();
        WORLD.spawn(WORLD.template(), 1, blocks::add);
        return blocks.getFirst();
    }

    @Actor
    public void frameThread(IIII_Result r) {
        stage.run();
        r.r1 = seenAtCommit;
        r.r2 = seenBySuccessor;
        r.r3 = seenAtFence;
        over = true;
    }

    @Actor
    public void worker(IIII_Result r) {
        while (!over) {
            r.r4 |= stage.tryOne(1) ? 1 : 0;
        }
    }

    private int digits() {
        return cells[0] * 10 + cells[1];
    }

    private final class Host implements SystemHost {
        @Override
        public SystemPort open(String name, List<Term> terms, SystemPort.Mode mode, int minBlockRows, int workers) {
            return new Port(name.equals("fill"));
        }

        @Override
        public void beginSystems() {}

        @Override
        public void fence(SystemPort[] ports) {
            seenAtFence = digits();
        }
    }

    private final class Port implements SystemPort {
        private final boolean fills;
        private int blocks;

        Port(boolean fills) {
            this.fills = fills;
        }

        @Override
        public int begin() {
            blocks = fills ? cells.length : 1;
            return blocks;
        }

        @Override
        public int rows() {
            return blocks * Chunking.DEFAULT_MIN_ROWS;
        }

        @Override
        public boolean isolatesBlocks() {
            return true;
        }

        @Override
        public int blockAt(int position) {
            return position / Chunking.DEFAULT_MIN_ROWS;
        }

        @Override
        public void run(int worker, int block, Consumer<Block> body) {
            if (fills) {
                cells[block]++;
            } else {
                seenBySuccessor += digits();
            }
            body.accept(BLOCK);
        }

        @Override
        public boolean leave(int worker, boolean completed) {
            return completed;
        }

        @Override
        public void end() {
            seenAtCommit += fills ? digits() : 0;
        }

        @Override
        public void close() {}
    }
}
