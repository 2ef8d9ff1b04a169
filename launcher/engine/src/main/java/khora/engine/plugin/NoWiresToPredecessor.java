package khora.engine.plugin;

import java.util.Collection;
import java.util.Objects;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/** Keeps a replacement from depending on the bundle of its own name, which is still there and about to go. */
final class NoWiresToPredecessor implements ResolverHook {
    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        BundleRevision asking = requirement.getRevision();
        candidates.removeIf(candidate -> isNamesake(candidate.getRevision(), asking));
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        collisions.clear();
    }

    private static boolean isNamesake(BundleRevision a, BundleRevision b) {
        return !a.getBundle().equals(b.getBundle()) && Objects.equals(a.getSymbolicName(), b.getSymbolicName());
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void end() {}
}
