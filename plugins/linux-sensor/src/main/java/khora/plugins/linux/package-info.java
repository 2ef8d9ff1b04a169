/** Reads temperature, power and container limits from Linux's sysfs and procfs. */
@NullMarked
package khora.plugins.linux;

import org.jspecify.annotations.NullMarked;
