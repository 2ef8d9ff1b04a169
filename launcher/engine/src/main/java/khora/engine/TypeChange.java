package khora.engine;

import java.util.List;
import java.util.function.Predicate;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import khora.engine.agent.Applicant;
import khora.engine.agent.Roster;
import khora.engine.plugin.Plugin;

/** Takes plugins' classes out of the world and puts others' in, with their agents, or leaves all as it was. Frame thread. */
final class TypeChange {
    private TypeChange() {}

    /** Runs the seating once the new types are in. */
    static void make(World world, Roster roster, List<Plugin> leaving, List<Plugin> joining, Runnable seating) {
        List<Plugin> gone = withOwnCode(leaving, joining);
        List<Plugin> come = withOwnCode(joining, leaving);
        TypeSwap swap = ((HostedWorld) world)
                .swapTypes(
                        owner(gone),
                        owner(come),
                        come.stream()
                                .flatMap(plugin -> plugin.code().components().stream())
                                .toList());
        roster.dismiss(agents(gone));
        swap.release();
        try {
            agents(come).forEach(agent -> agent.offer().service().codecs(world::setCodec));
            swap.admit();
            seating.run();
        } catch (Throwable e) {
            roster.dismiss(agents(come));
            swap.undo();
            throw e;
        }
    }

    /** A bundle whose services have changed both leaves and joins, and its classes stay. */
    private static List<Plugin> withOwnCode(List<Plugin> these, List<Plugin> others) {
        return these.stream()
                .filter(plugin -> others.stream()
                        .noneMatch(
                                other -> other.code().loader() == plugin.code().loader()))
                .toList();
    }

    private static List<Applicant> agents(List<Plugin> plugins) {
        return plugins.stream().flatMap(plugin -> plugin.agents().stream()).toList();
    }

    private static Predicate<Class<?>> owner(List<Plugin> plugins) {
        return type -> plugins.stream().anyMatch(plugin -> plugin.code().loader() == type.getClassLoader());
    }
}
