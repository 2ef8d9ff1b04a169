package khora.scheduler.execution;

import java.util.Arrays;

/**
 * The order in which an amortised system does its blocks. Three turns of four go to the most significant block that is
 * left in this run, and the fourth to the one that has waited longest. Turns are counted across runs.
 *
 * <p>So no block starves, whatever the significances. A block that has had a turn, or is new, goes behind all the
 * others, and each can get ahead of a waiting block only once on a fourth turn. With at most n blocks, each is
 * therefore done within 4n turns, and every run has at least one.
 */
final class BlockQueue {
    private static final int TURNS_PER_ROUND = 4;

    private final Heap bySignificance = new Heap();
    private final Heap byWait = new Heap();

    /** The turn in which each block was last done, or in which it first appeared. */
    private long[] lastTurn = {};

    private boolean[] done = {};
    private int blocks;
    private int mostBlocks;
    private long turn;

    /** Begins a run with this many blocks, all of the lowest significance. */
    void resize(int count) {
        if (count > capacity()) {
            lastTurn = Arrays.copyOf(lastTurn, count + count / 2 + 16);
            done = new boolean[capacity()];
            bySignificance.setCapacity(capacity());
            byWait.setCapacity(capacity());
        }
        for (; mostBlocks < count; mostBlocks++) {
            lastTurn[mostBlocks] = turn;
        }
        blocks = count;
        for (int block = 0; block < count; block++) {
            done[block] = false;
            bySignificance.keys[block] = Double.NEGATIVE_INFINITY;
            byWait.keys[block] = (double) (turn - lastTurn[block]);
        }
    }

    int capacity() {
        return lastTurn.length;
    }

    void rate(int block, double significance) {
        bySignificance.keys[block] = Double.isNaN(significance) ? Double.NEGATIVE_INFINITY : significance;
    }

    /** Orders the blocks, once all have been rated. It takes linear time, and each turn a logarithmic time more. */
    void order() {
        bySignificance.build(blocks);
        byWait.build(blocks);
    }

    /** Returns the block whose turn it is. At least one must be left. */
    int peek() {
        Heap heap = (turn + 1) % TURNS_PER_ROUND == 0 ? byWait : bySignificance;
        while (done[heap.top()]) {
            heap.pop();
        }
        return heap.top();
    }

    void markDone(int block) {
        done[block] = true;
        lastTurn[block] = ++turn;
    }

    /** A binary heap of blocks, with the highest key on top, and the lowest number among equal keys. */
    private static final class Heap {
        double[] keys = {};
        private int[] blocks = {};
        private int size;

        void setCapacity(int capacity) {
            keys = new double[capacity];
            blocks = new int[capacity];
        }

        void build(int count) {
            size = count;
            for (int at = count - 1; at >= 0; at--) {
                sink(at, at);
            }
        }

        int top() {
            return blocks[0];
        }

        void pop() {
            sink(blocks[--size], 0);
        }

        /** Puts a block at a position whose subtrees are heaps, or as far below it as its key requires. */
        private void sink(int block, int position) {
            int at = position;
            for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
                if (child + 1 < size && precedes(blocks[child + 1], blocks[child])) {
                    child++;
                }
                if (precedes(block, blocks[child])) {
                    break;
                }
                blocks[at] = blocks[child];
                at = child;
            }
            blocks[at] = block;
        }

        private boolean precedes(int a, int b) {
            return keys[a] > keys[b] || (keys[a] == keys[b] && a < b);
        }
    }
}
