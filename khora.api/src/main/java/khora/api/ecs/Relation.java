package khora.api.ecs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@link ComponentData} record the type of links between entities, in place of a component. Each link goes from
 * a source to a target and carries one such record, which may have no fields.
 *
 * {@snippet :
 * @Relation @ComponentData record Owes(int coins) {}
 *
 * world.link(ann, bank, new Owes(5));
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Relation {
    /** What becomes of a link when its target is despawned. A link always goes with its source. */
    Policy onTargetDespawn() default Policy.DROP_LINK;

    /** The choices for {@link #onTargetDespawn}. */
    enum Policy {
        /** The link goes, and the source lives on. */
        DROP_LINK,

        /** The source is despawned too, after the target. */
        DESPAWN_SOURCE
    }
}
