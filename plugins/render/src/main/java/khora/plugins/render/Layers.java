package khora.plugins.render;

import java.util.Arrays;
import java.util.List;
import khora.api.render.DrawList;
import khora.api.render.Painter;

/** Puts the calls of all draw lists in order: by layer, then by list, then as they were made. */
final class Layers {
    /** For each call, its layer above its number among all calls. */
    private long[] order = new long[256];

    private int[] listOf = new int[order.length];
    private int[] callOf = new int[order.length];

    void replay(List<DrawList> lists, Painter painter) {
        int size = 0;
        for (int list = 0; list < lists.size(); list++) {
            makeRoom(size + lists.get(list).size());
            for (int call = 0; call < lists.get(list).size(); call++, size++) {
                order[size] = (long) lists.get(list).layerOf(call) << Integer.SIZE | size;
                listOf[size] = list;
                callOf[size] = call;
            }
        }
        sort(size);
        for (int i = 0; i < size; i++) {
            lists.get(listOf[(int) order[i]]).replay(callOf[(int) order[i]], painter);
        }
    }

    private void makeRoom(int size) {
        if (size > order.length) {
            order = Arrays.copyOf(order, 2 * size);
            listOf = Arrays.copyOf(listOf, order.length);
            callOf = Arrays.copyOf(callOf, order.length);
        }
    }

    /** A Shell sort, because the JDK's allocates when it meets sorted runs, and these are mostly such. */
    private void sort(int size) {
        for (int gap = size / 3 + 1; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
            for (int i = gap; i < size; i++) {
                long key = order[i];
                int at = i;
                for (; at >= gap && order[at - gap] > key; at -= gap) {
                    order[at] = order[at - gap];
                }
                order[at] = key;
            }
        }
    }
}
