package khora.ecs.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import khora.api.ecs.Flow;
import khora.api.ecs.Registration;
import khora.ecs.access.Core;

/** A world's flows and their published views. Agents may read the views on any thread between two publications. */
public final class Flows {
    private final Core core;
    private final List<Projection<?>> projections = new ArrayList<>();
    private final Map<Class<?>, Board> boards = new ConcurrentHashMap<>();

    /** The views of one type. */
    private static final class Board {
        final List<Object> views = new ArrayList<>();
        final List<Object> readOnly = Collections.unmodifiableList(views);
    }

    public Flows(Core core) {
        this.core = core;
    }

    public Registration add(Flow<?> flow) {
        core.gate().requireDirect("addFlow");
        Projection<?> projection = new Projection<>(flow, core);
        projections.add(projection);
        return () -> {
            if (projections.remove(projection)) {
                board(projection.viewType).views.remove(projection.view());
            }
        };
    }

    /** Forgets the views whose type is one of these classes. */
    public void forget(Predicate<Class<?>> types) {
        boards.keySet().removeIf(types);
    }

    public void publish() {
        core.gate().delegate("publishViews");
        try {
            for (int i = 0; i < projections.size(); i++) {
                board(projections.get(i).viewType).views.clear();
            }
            for (int i = 0; i < projections.size(); i++) {
                Object view = projections.get(i).refresh();
                if (view != null) {
                    board(projections.get(i).viewType).views.add(view);
                }
            }
        } finally {
            core.gate().reclaim();
        }
    }

    @SuppressWarnings("unchecked") // A board holds only views of the type that it is filed under.
    public <V> List<V> views(Class<V> type) {
        return (List<V>) board(type).readOnly;
    }

    private Board board(Class<?> type) {
        return boards.computeIfAbsent(type, _ -> new Board());
    }
}
