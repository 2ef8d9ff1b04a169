/** Lowers the frame rate when the battery is low. */
@NullMarked
package khora.plugins.battery;

import org.jspecify.annotations.NullMarked;
