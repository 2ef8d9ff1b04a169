/** Watching and steering a running engine, as the stock inspector does. */
@NullMarked
package khora.api.inspect;

import org.jspecify.annotations.NullMarked;
