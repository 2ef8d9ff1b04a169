/** The stock renderer: draws the published draw lists into the surface's pixels. */
@NullMarked
package khora.plugins.render;

import org.jspecify.annotations.NullMarked;
