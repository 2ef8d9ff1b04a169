/** The smallest plugin: a heuristic that halves the frame rate. */
@NullMarked
package khora.examples.halfrate;

import org.jspecify.annotations.NullMarked;
