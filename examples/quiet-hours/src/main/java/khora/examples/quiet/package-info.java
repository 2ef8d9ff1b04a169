/** Keeps the fans down at night. A sensor reads the clock, so that the heuristic needs none. */
@NullMarked
package khora.examples.quiet;

import org.jspecify.annotations.NullMarked;
