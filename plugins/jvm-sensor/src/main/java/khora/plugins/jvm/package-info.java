/** Reads the JVM's heap. */
@NullMarked
package khora.plugins.jvm;

import org.jspecify.annotations.NullMarked;
