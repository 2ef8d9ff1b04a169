package khora.api.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and edits a world by the names of its components, for tools. It needs no record class, so it shows dormant data too.
 * Frame thread, while no system runs. A name or a value that does not fit is an {@link IllegalArgumentException}.
 */
public interface WorldBrowser {
    /** One component's values: booleans, numbers and text, by field. */
    record Values(String component, boolean dormant, Map<String, Object> fields) {}

    /** One end of a link, as the other end sees it. */
    record Link(boolean outgoing, long other, Values values) {}

    /** An entity in a list. */
    record Summary(long id, String name, List<String> components) {}

    /** All there is to an entity. Its children and links are cut off at {@value #MAX_RELATED} each. */
    record Details(Summary summary, List<Values> components, long parent, List<Long> children, List<Link> links) {}

    int MAX_RELATED = 200;

    /** What to look for. The name is a part of an entity's name, in any letter case, or empty. */
    record Filter(List<String> with, List<String> without, String name) {}

    /**
     * The result of a part of a search.
     *
     * @param next the position to go on from, or -1 at the end
     */
    record Found(List<Summary> entities, int next) {}

    /** Goes on with a search from a position, which is 0 at first. It stops early to stay well within a frame. */
    Found search(Filter filter, int from, int limit);

    /** Returns an entity, if it is alive. */
    Optional<Details> entity(long id);

    /** Returns the singletons, in the order of their names. */
    List<Values> singletons();

    /** Returns the records of the singletons with these stable names. */
    List<Record> singletonRecords(Set<String> names);

    /** Returns the names of the components that have no record class. */
    Set<String> dormant();

    /** Makes a change, or throws and changes nothing. */
    void apply(Injection injection);

    /** Returns an event in a form that {@link #apply} takes. */
    Injection.Event describe(Record event);

    /** Copies the simulation's values. What has not been written since the last dump is shared with it. */
    StateDump dump();

    /** Does the same, and adds the reductions and the private states, which need not be the same to the bit from run to run. */
    StateDump dumpWithPrivateStates();
}
