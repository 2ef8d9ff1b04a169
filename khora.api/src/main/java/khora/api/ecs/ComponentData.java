package khora.api.ecs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import khora.api.layout.Layout;
import khora.api.layout.Placement;

/**
 * Makes a record storable as a component, a singleton or an event. For a record {@code Position} the annotation
 * processor writes {@code PositionColumn}, with a getter and a setter for each field.
 *
 * <p>A field may be a primitive, an enum, an {@link Entity}, an array with a {@link Capacity}, a record of such fields,
 * which is flattened, or a reference to any other object, which may be {@link Copied}. A record without fields is a tag.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ComponentData {
    /** The most fields that a component may have, once nested records are flattened. An inline array is one. */
    int MAX_FIELDS = 64;

    /** The name that identifies the component in saves. By default, the qualified name of the record. */
    String name() default "";

    /** The family of components whose {@linkplain World#epoch epoch} a change to this one bumps. */
    String domain() default "default";

    /** How the values are kept. */
    Storage storage() default Storage.SINGLE;

    /** Where the values lie. A {@linkplain Storage#TRANSIENT transient} component is always sparse. */
    Placement placement() default Placement.TABLE;

    /** How the fields lie in memory. Anything but {@link Layout#AUTO} pins the layout. */
    Layout layout() default Layout.AUTO;
}
