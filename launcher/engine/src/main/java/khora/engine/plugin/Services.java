package khora.engine.plugin;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.agent.Workload;
import khora.api.control.Heuristic;
import khora.api.control.Sensor;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.inspect.Monitor;
import khora.api.layout.LayoutAdvisor;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import khora.api.spi.Offered;
import khora.engine.agent.Applicant;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleWiring;

/** Collects the extensions that a started bundle has registered. This runs the bundle's own code. */
final class Services {
    private final Bundle bundle;
    private final BundleContext host;
    private final Settings settings;

    Services(Bundle bundle, BundleContext host, Settings settings) {
        this.bundle = bundle;
        this.host = host;
        this.settings = settings;
    }

    /** Returns a bundle's services in the order of their registration. */
    static List<ServiceReference<?>> registeredBy(Bundle bundle) {
        ServiceReference<?>[] references = bundle.getRegisteredServices();
        return references == null
                ? List.of()
                : Stream.of(references)
                        .sorted(Comparator.comparingLong(
                                reference -> (Long) reference.getProperty(Constants.SERVICE_ID)))
                        .toList();
    }

    /** Asks for each service, which is when Declarative Services makes it, and so when it can fail. */
    Plugin collect(BundleFile file, Workload workload) throws Rejection {
        List<Offered<Heuristic>> heuristics = collect(Heuristic.class);
        List<Offered<Sensor>> sensors = collect(Sensor.class);
        List<Offered<LayoutAdvisor>> advisors = collect(LayoutAdvisor.class);
        List<Offered<Monitor>> monitors = collect(Monitor.class);
        List<Offered<Agent>> agents = collect(Agent.class);
        Optional<String> failure = Diagnosis.ofFailedComponent(bundle, host);
        if (failure.isPresent()) {
            throw new Rejection(failure.get());
        }
        try {
            List<Applicant> applicants = agents.stream()
                    .map(agent -> Applicant.interview(agent, workload))
                    .toList();
            List<Setting<?>> declared = new ArrayList<>();
            Stream.of(heuristics, sensors, advisors, monitors)
                    .flatMap(List::stream)
                    .forEach(
                            offer -> declared.addAll(List.copyOf(offer.service().settings())));
            applicants.forEach(applicant -> declared.addAll(applicant.settings()));
            return new Plugin(
                    file.identity(),
                    file.fileName(),
                    code(file),
                    heuristics,
                    sensors,
                    advisors,
                    monitors,
                    applicants,
                    declared);
        } catch (Throwable e) {
            throw new Rejection("asked for its components, profile, quotes or settings, it failed with " + e, e);
        }
    }

    /** A component is known by the column that was generated for it. Initialising that here spares the frame thread. */
    private Plugin.Code code(BundleFile file) throws ReflectiveOperationException {
        ClassLoader loader = bundle.adapt(BundleWiring.class).getClassLoader();
        List<Class<?>> components = new ArrayList<>();
        for (String name : file.classes()) {
            if (name.endsWith("Column") && isGenerated(name, loader)) {
                Field type = Class.forName(name, true, loader).getField("TYPE");
                type.setAccessible(true);
                components.add(((ComponentType<?, ?>) type.get(null)).recordClass());
            }
        }
        return new Plugin.Code(loader, file.classes(), components);
    }

    private static boolean isGenerated(String name, ClassLoader loader) {
        try {
            return Column.class.isAssignableFrom(Class.forName(name, false, loader));
        } catch (ClassNotFoundException | LinkageError _) {
            // Some library's class of such a name, whose own dependencies are optional.
            return false;
        }
    }

    private <T> List<Offered<T>> collect(Class<T> type) throws Rejection {
        List<Offered<T>> offers = new ArrayList<>();
        for (ServiceReference<?> reference : registeredBy(bundle)) {
            if (!List.of((String[]) reference.getProperty(Constants.OBJECTCLASS))
                    .contains(type.getName())) {
                continue;
            }
            Object service = host.getService(reference);
            if (service == null) {
                throw new Rejection(
                        Diagnosis.ofFailedComponent(bundle, host)
                                .orElse(
                                        "its " + type.getSimpleName()
                                                + " could not be made. Check that its class is public and in the jar, with the libraries that it needs"));
            }
            if (!type.isInstance(service)) {
                throw new Rejection("it carries its own copy of " + type.getName()
                        + ". Give the khora-api dependency the scope \"provided\"");
            }
            int ranking = reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
            offers.add(new Offered<>(bundle.getSymbolicName(), ranking, type.cast(service), settings));
        }
        return offers;
    }
}
