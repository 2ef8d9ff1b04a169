package khora.api.ecs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that each row owns the mutable object in this field. Snapshots, restores, templates, clones and {@code addToAll}
 * then copy the object, where they would otherwise share it. Storing and reading the field copy nothing, so give each row
 * an object of its own.
 *
 * {@snippet :
 * @ComponentData record Route(@Copied int[] tiles, @Copied("copyOf") List<String> stops) {
 *     static List<String> copyOf(List<String> stops) { return new ArrayList<>(stops); }
 * }
 * }
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Copied {
    /**
     * The name of a static method of the same record that takes the object and returns a copy with no mutable part in
     * common. It never sees {@code null}. Without one, an array of primitives is cloned, and any other type must have a
     * method {@code copy()}.
     */
    String value() default "";
}
