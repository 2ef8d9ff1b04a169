/** Lowers the frame rate while nobody is playing. */
@NullMarked
package khora.plugins.phase;

import org.jspecify.annotations.NullMarked;
