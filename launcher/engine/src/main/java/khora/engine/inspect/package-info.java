/** What monitors see: the latest frames, one frame's spans, and the JSON that holds them with the rest of the state. */
@NullMarked
package khora.engine.inspect;

import org.jspecify.annotations.NullMarked;
