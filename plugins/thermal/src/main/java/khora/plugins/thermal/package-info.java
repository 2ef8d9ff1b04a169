/** Lowers the frame rate when the processor is hot. */
@NullMarked
package khora.plugins.thermal;

import org.jspecify.annotations.NullMarked;
