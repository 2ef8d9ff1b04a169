/** A web page that shows a running game's frames, entities and decisions, and lets its user steer, edit and rewind it. */
@NullMarked
package khora.plugins.inspector;

import org.jspecify.annotations.NullMarked;
