/** Forces the cheapest strategies when frames keep running over. */
@NullMarked
package khora.plugins.spiral;

import org.jspecify.annotations.NullMarked;
