package khora.engine.plugin;

import java.util.Collection;
import java.util.Objects;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Rules out two kinds of wire: to a bundle's own copy of Khora's API, and from a replacement to the bundle of its own
 * name, which is still there and about to go.
 */
final class HostFirst implements ResolverHook {
    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        BundleRevision asking = requirement.getRevision();
        candidates.removeIf(candidate -> isNamesake(candidate.getRevision(), asking) || isCopyOfApi(candidate));
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        collisions.clear();
    }

    private static boolean isNamesake(BundleRevision a, BundleRevision b) {
        return !a.getBundle().equals(b.getBundle()) && Objects.equals(a.getSymbolicName(), b.getSymbolicName());
    }

    private static boolean isCopyOfApi(BundleCapability capability) {
        return capability.getRevision().getBundle().getBundleId() != Constants.SYSTEM_BUNDLE_ID
                && capability.getAttributes().get(PackageNamespace.PACKAGE_NAMESPACE) instanceof String name
                && SystemPackages.isApi(name);
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void end() {}
}
