/** {@code Server} has the loop and the thread that takes input; each {@code Room} has an engine. */
@NullMarked
package khora.examples.server;

import org.jspecify.annotations.NullMarked;
