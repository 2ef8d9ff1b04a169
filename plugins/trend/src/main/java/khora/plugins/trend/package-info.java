/** Makes room for work that is growing. */
@NullMarked
package khora.plugins.trend;

import org.jspecify.annotations.NullMarked;
