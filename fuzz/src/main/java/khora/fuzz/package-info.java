/** What {@code khora fuzz} runs. A target's {@code main} writes its first inputs into a folder. */
@NullMarked
package khora.fuzz;

import org.jspecify.annotations.NullMarked;
