package khora.bench.peers;

import java.util.Arrays;
import java.util.stream.IntStream;
import khora.bench.peers.Gameplay.Picks;

/**
 * Hand-written storage for {@link Gameplay}: an array for each field, in pages, behind a table that holds each entity's
 * generation and row. A status is a bit and a float beside the row.
 */
final class ArrayGameplay {
    private static final int PAGE_BITS = 14;
    private static final int PAGE_ROWS = 1 << PAGE_BITS;
    private static final long ONE_GENERATION = 1L << Integer.SIZE;

    /** Position and velocity come first. The rest stand in for the other components, and are only moved. */
    private static final int FIELDS = 16;

    private final int count;
    private final long[] table;
    private final long[] ids;
    private final int[] indexOfRow;
    private final byte[] statuses;
    private final float[][][] fields = new float[FIELDS][][];
    private final float[][] xs;
    private final float[][] ys;
    private final float[][] zs;
    private int rows;

    ArrayGameplay(int count) {
        this.count = count;
        table = new long[count];
        ids = new long[count];
        indexOfRow = new int[count];
        statuses = new byte[count];
        Arrays.setAll(fields, _ -> new float[Math.ceilDiv(count, PAGE_ROWS)][PAGE_ROWS]);
        xs = fields[0];
        ys = fields[1];
        zs = fields[2];
        IntStream.range(0, count).forEach(this::spawn);
    }

    private void spawn(int number) {
        int row = rows++;
        ids[number] = (table[number] & -ONE_GENERATION) + ONE_GENERATION | number;
        table[number] = (ids[number] & -ONE_GENERATION) | row;
        indexOfRow[row] = number;
        for (int field = 0; field < FIELDS; field++) {
            fields[field][row >>> PAGE_BITS][row & (PAGE_ROWS - 1)] = field == 0 ? number : Math.max(0, field - 2);
        }
    }

    private int rowOf(long id) {
        long entry = table[(int) id];
        if ((entry ^ id) >>> Integer.SIZE != 0) {
            throw new IllegalArgumentException("The entity is dead");
        }
        return (int) entry;
    }

    Trial byEntity() {
        Picks picks = new Picks(count, count / 10);
        return new Trial(
                () -> {
                    for (int number : picks.next()) {
                        int row = rowOf(ids[number]);
                        xs[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)] += 1;
                        ys[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)] += 2;
                        zs[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)] += 3;
                    }
                },
                this::checksum);
    }

    Trial chase() {
        long[] targets = IntStream.range(0, count)
                .mapToLong(number -> ids[Gameplay.target(number, count)])
                .toArray();
        return new Trial(
                () -> {
                    for (int page = 0; page < xs.length; page++) {
                        steer(page, targets);
                    }
                    move();
                },
                this::checksum);
    }

    private void steer(int page, long[] targets) {
        float[] x = xs[page];
        float[] y = ys[page];
        float[] z = zs[page];
        float[] vx = fields[3][page];
        float[] vy = fields[4][page];
        float[] vz = fields[5][page];
        for (int i = 0, end = rowsOn(page); i < end; i++) {
            int row = rowOf(targets[page * PAGE_ROWS + i]);
            vx[i] = Gameplay.speed(x[i], xs[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)]);
            vy[i] = Gameplay.speed(y[i], ys[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)]);
            vz[i] = Gameplay.speed(z[i], zs[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)]);
        }
    }

    Trial statuses() {
        float[][] seconds = new float[Gameplay.STATUSES][count];
        IntStream.range(0, count).forEach(number -> statuses[number] = (byte) Gameplay.firstStatuses(number));
        Picks picks = new Picks(count, count / 25);
        return new Trial(
                () -> {
                    int[] numbers = picks.next();
                    for (int i = 0; i < numbers.length; i++) {
                        int row = rowOf(ids[numbers[i]]);
                        statuses[row] ^= (byte) (1 << picks.status(i));
                        seconds[picks.status(i)][row] = 1;
                    }
                    move();
                },
                this::checksum);
    }

    Trial respawn() {
        Picks picks = new Picks(count, count / 20);
        return new Trial(
                () -> {
                    int[] numbers = picks.next();
                    for (int number : numbers) {
                        despawn(rowOf(ids[number]));
                    }
                    for (int number : numbers) {
                        spawn(number);
                    }
                    move();
                },
                this::checksum);
    }

    private void despawn(int row) {
        int last = --rows;
        for (float[][] field : fields) {
            field[row >>> PAGE_BITS][row & (PAGE_ROWS - 1)] = field[last >>> PAGE_BITS][last & (PAGE_ROWS - 1)];
        }
        int moved = indexOfRow[last];
        indexOfRow[row] = moved;
        table[moved] = (table[moved] & -ONE_GENERATION) | row;
    }

    private void move() {
        for (int axis = 0; axis < 3; axis++) {
            for (int page = 0; page < xs.length; page++) {
                float[] position = fields[axis][page];
                float[] velocity = fields[3 + axis][page];
                for (int i = 0, end = rowsOn(page); i < end; i++) {
                    position[i] += velocity[i] * Gameplay.DT;
                }
            }
        }
    }

    private int rowsOn(int page) {
        return Math.min(PAGE_ROWS, rows - page * PAGE_ROWS);
    }

    private long checksum() {
        long sum = 0;
        for (long id : ids) {
            int page = rowOf(id) >>> PAGE_BITS;
            int slot = rowOf(id) & (PAGE_ROWS - 1);
            sum = Checksum.mix(sum) + Checksum.of(xs[page][slot], ys[page][slot], zs[page][slot], statuses[rowOf(id)]);
        }
        return sum;
    }
}
