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
import khora.api.generated.GeneratedNames;
import khora.api.inspect.Monitor;
import khora.api.layout.LayoutAdvisor;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import khora.api.spi.Extension;
import khora.dcc.analysis.Shadow;
import khora.engine.agent.AgentCandidate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleWiring;

/** Collects the extensions that a started bundle has registered. This runs the bundle's own code. */
final class ExtensionCollector {
    private final Bundle bundle;
    private final BundleContext host;
    private final Settings settings;

    ExtensionCollector(Bundle bundle, BundleContext host, Settings settings) {
        this.bundle = bundle;
        this.host = host;
        this.settings = settings;
    }

    /** Returns a bundle's services in the order of their registration. */
    static List<ServiceReference<?>> registeredBy(Bundle bundle) {
        ServiceReference<?>[] references;
        try {
            references = bundle.getRegisteredServices();
        } catch (IllegalStateException _) {
            // The bundle has uninstalled itself.
            references = null;
        }
        return references == null
                ? List.of()
                : Stream.of(references)
                        .sorted(Comparator.comparingLong(
                                reference -> (Long) reference.getProperty(Constants.SERVICE_ID)))
                        .toList();
    }

    /**
     * Gets each service. Declarative Services creates a component on first use, so this is where a broken one fails.
     */
    Plugin collect(BundleFile file, Workload workload) throws BundleRejectedException {
        List<Extension<Heuristic>> heuristics = collect(Heuristic.class);
        List<Extension<Sensor>> sensors = collect(Sensor.class);
        List<Extension<LayoutAdvisor>> advisors = collect(LayoutAdvisor.class);
        List<Extension<Monitor>> monitors = collect(Monitor.class);
        List<Extension<Agent>> agents = collect(Agent.class);
        // Its other services are created here too, with its own context class loader and not with their first user's.
        registeredBy(bundle).forEach(host::getService);
        Optional<String> failure = new ComponentStates(bundle, host).failure();
        if (failure.isPresent()) {
            throw new BundleRejectedException(failure.get());
        }
        try {
            List<AgentCandidate> candidates = agents.stream()
                    .map(agent -> AgentCandidate.of(agent, workload))
                    .toList();
            List<Setting<?>> declared = new ArrayList<>();
            Stream.of(heuristics, sensors, advisors, monitors)
                    .flatMap(List::stream)
                    .forEach(
                            offer -> declared.addAll(List.copyOf(offer.service().settings())));
            candidates.forEach(candidate -> declared.addAll(candidate.settings()));
            boolean ownsShadowKey =
                    declared.stream().anyMatch(setting -> setting.key().equals(Shadow.SETTING.key()));
            return new Plugin(
                    file.id(),
                    file.fileName(),
                    codeOf(file, bundle.adapt(BundleWiring.class).getClassLoader()),
                    ownsShadowKey ? heuristics.stream().map(Shadow::exempt).toList() : heuristics,
                    sensors,
                    ownsShadowKey ? advisors.stream().map(Shadow::exempt).toList() : advisors,
                    monitors,
                    candidates,
                    declared);
        } catch (Throwable e) {
            throw new BundleRejectedException(
                    "asked for its components, profile, quotes or settings, it failed with " + e, e);
        }
    }

    /**
     * Finds the bundle's components through their generated columns. That also initialises those classes, so the frame
     * thread need not.
     */
    static Plugin.Code codeOf(BundleFile file, ClassLoader loader) throws ReflectiveOperationException {
        List<Class<?>> components = new ArrayList<>();
        for (String name : file.classes()) {
            if (GeneratedNames.isColumn(name) && isGenerated(name, loader)) {
                Field type = Class.forName(name, true, loader).getField(GeneratedNames.TYPE_FIELD);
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
            // This is a library's class with a similar name, whose optional dependencies are absent.
            return false;
        }
    }

    private <T> List<Extension<T>> collect(Class<T> type) throws BundleRejectedException {
        List<Extension<T>> offers = new ArrayList<>();
        for (ServiceReference<?> reference : registeredBy(bundle)) {
            if (!List.of((String[]) reference.getProperty(Constants.OBJECTCLASS))
                    .contains(type.getName())) {
                continue;
            }
            Object service = host.getService(reference);
            if (service == null) {
                throw new BundleRejectedException(
                        new ComponentStates(bundle, host)
                                .failure()
                                .orElse(
                                        "its " + type.getSimpleName()
                                                + " could not be made. Check that its class is public and in the jar, with the libraries that it needs"));
            }
            if (!type.isInstance(service)) {
                throw new BundleRejectedException("it carries its own copy of " + type.getName()
                        + ". Give the khora-api dependency the scope \"provided\"");
            }
            int ranking = reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
            offers.add(new Extension<>(bundle.getSymbolicName(), ranking, type.cast(service), settings));
        }
        return offers;
    }
}
