/** Reads temperature and battery on systems other than Linux. */
@NullMarked
package khora.plugins.oshi;

import org.jspecify.annotations.NullMarked;
