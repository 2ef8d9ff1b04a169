/** A competitive mode: a heuristic that reads an agent's costs, steers that agent, and overrules the battery. */
@NullMarked
package khora.examples.competitive;

import org.jspecify.annotations.NullMarked;
