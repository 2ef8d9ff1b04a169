/** A game that a measurement packs into a jar of its own, to run it through the real launcher. */
@NullMarked
package khora.bench.crowd;

import org.jspecify.annotations.NullMarked;
