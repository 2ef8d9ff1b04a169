/** Lowers the budget while the GPU cannot keep up. */
@NullMarked
package khora.plugins.gpu;

import org.jspecify.annotations.NullMarked;
