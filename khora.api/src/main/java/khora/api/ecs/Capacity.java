package khora.api.ecs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores an array of primitives or of {@link Entity} inline: each row has a length and room for so many elements. They
 * are held by value, so they are saved, hashed and rewound like any other field, and shared with nothing.
 *
 * {@snippet :
 * @ComponentData record Squad(@Capacity(8) Entity[] members, @Capacity(16) int[] ammo) {}
 * }
 *
 * <p>For {@code ammo} the column has {@code ammoLength}, {@code ammoAt}, {@code ammoIndexOf}, {@code ammoAdd}, {@code
 * ammoRemoveAt} and {@code ammoClear}, which allocate nothing.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Capacity {
    /** The largest capacity. With it, the elements of the longest event log still fit one Java array. */
    int MAX = 256;

    /** The most elements that a row can hold, from 1 to {@link #MAX}. */
    int value();
}
