/** A page that shows a running engine to its tuner. */
@NullMarked
package khora.plugins.inspector;

import org.jspecify.annotations.NullMarked;
