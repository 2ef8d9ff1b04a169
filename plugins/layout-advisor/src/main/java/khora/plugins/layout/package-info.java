/** Recommends layouts from how components are used. */
@NullMarked
package khora.plugins.layout;

import org.jspecify.annotations.NullMarked;
