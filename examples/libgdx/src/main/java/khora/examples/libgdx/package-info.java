/** Khora inside a libGDX application, which keeps its own window, loop and drawing. */
@NullMarked
package khora.examples.libgdx;

import org.jspecify.annotations.NullMarked;
