package khora.ecs.system;

import khora.ecs.access.AccessPolicy;
import khora.ecs.query.DeclaredAccess;
import khora.ecs.query.QueryPlan;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/** Allows a system the access that it declared, except where the result would depend on the order of its blocks. */
record SystemAccessPolicy(QueryPlan plan, boolean isParallel, boolean isAmortised, boolean isInParts)
        implements AccessPolicy {
    @Override
    public @Nullable String refusal(Component component, Use use) {
        boolean writing = use == Use.WRITE || use == Use.WRITE_SINGLETON;
        if (writing && isInParts) {
            return plan.subject() + " runs in parts, which own no rows, so it cannot write " + component
                    + ". Use commands.";
        }
        if (!plan.access().allow(component, writing ? DeclaredAccess.WRITE : DeclaredAccess.READ)) {
            return plan.undeclared(component, writing);
        }
        if (component.relation() != null) {
            return isParallel && plan.access().allow(component, DeclaredAccess.WRITE)
                    ? plan.subject() + " is parallel, so it cannot write the links of " + component
                            + ". Declare mayRead and link again through commands, or drop parallel()."
                    : null;
        }
        if (writing && isParallel) {
            return plan.subject() + " is parallel, so it may write " + component
                    + " only in its own blocks. Use commands or a reduction, or drop parallel().";
        }
        if (use == Use.WRITE && component.isVersioned()) {
            return plan.subject() + " writes " + component + " by entity, but it is versioned and so written only in a"
                    + " block's transaction. Declare .writes(" + component + ".class) and use block.write, or use"
                    + " commands.";
        }
        if (use == Use.READ
                && isParallel
                && !component.isVersioned()
                && plan.access().allow(component, DeclaredAccess.WRITE)) {
            return plan.subject() + " reads " + component + " by entity while its other blocks write it. Declare "
                    + component + " with storage = Storage.VERSIONED, or drop parallel().";
        }
        return null;
    }

    @Override
    public String subject() {
        return plan.subject();
    }
}
