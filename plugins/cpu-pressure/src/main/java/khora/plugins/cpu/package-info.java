/** Does less work while a container's CPU quota holds the game back. */
@NullMarked
package khora.plugins.cpu;

import org.jspecify.annotations.NullMarked;
