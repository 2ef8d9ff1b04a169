package khora.engine.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.control.Heuristic;
import khora.api.control.Sensor;
import khora.api.spi.Offered;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** Collects the extensions that a started bundle has registered. */
final class Services {
    private Services() {}

    /** Returns a bundle's services in the order of their registration. */
    static List<ServiceReference<?>> registeredBy(Bundle bundle) {
        ServiceReference<?>[] references = bundle.getRegisteredServices();
        return references == null
                ? List.of()
                : Stream.of(references)
                        .sorted((a, b) -> Long.compare(id(a), id(b)))
                        .toList();
    }

    private static long id(ServiceReference<?> reference) {
        return (Long) reference.getProperty(Constants.SERVICE_ID);
    }

    /** Asks for each service, which is when Declarative Services makes it, and so when it can fail. */
    static Plugin collect(Bundle bundle, BundleFile file, BundleContext host) throws Rejection {
        Plugin plugin = new Plugin(
                file.name(),
                file.version().toString(),
                file.fileName(),
                collect(bundle, Heuristic.class, host),
                collect(bundle, Sensor.class, host),
                collect(bundle, Agent.class, host));
        Optional<String> failure = Diagnosis.ofFailedComponent(bundle, host);
        if (failure.isPresent()) {
            throw new Rejection(failure.get());
        }
        return plugin;
    }

    private static <T> List<Offered<T>> collect(Bundle bundle, Class<T> type, BundleContext host) throws Rejection {
        List<Offered<T>> offers = new ArrayList<>();
        for (ServiceReference<?> reference : registeredBy(bundle)) {
            if (!List.of((String[]) reference.getProperty(Constants.OBJECTCLASS))
                    .contains(type.getName())) {
                continue;
            }
            Object service = host.getService(reference);
            if (service == null) {
                throw new Rejection(Diagnosis.ofFailedComponent(bundle, host)
                        .orElse("its " + type.getSimpleName()
                                + " could not be made. Check that its class is in the jar,"
                                + " is public and is compiled for Java "
                                + Runtime.version().feature() + " or older"));
            }
            if (!type.isInstance(service)) {
                throw new Rejection("it carries its own copy of " + type.getName()
                        + ". Give the khora-api dependency the scope \"provided\"");
            }
            int ranking = reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
            offers.add(new Offered<>(bundle.getSymbolicName(), ranking, type.cast(service)));
        }
        return offers;
    }
}
