/** Keeps a reserve while frames are missed again and again. */
@NullMarked
package khora.plugins.stutter;

import org.jspecify.annotations.NullMarked;
