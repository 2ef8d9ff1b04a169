/** Cuts the budget when memory runs short. */
@NullMarked
package khora.plugins.memory;

import org.jspecify.annotations.NullMarked;
