package khora.api.ecs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import khora.api.layout.Layout;

/**
 * Marks a field that keeps an array of its own under {@link Layout#SPLIT}. In a component that marks none, those that an
 * engine has found its sweeps to touch are hot and, until it has, the first.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Hot {}
