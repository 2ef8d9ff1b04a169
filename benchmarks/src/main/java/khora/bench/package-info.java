/**
 * JMH benchmarks and the {@code khora bench} command. A method is named {@code CONTENDER_CASE}; the report is made
 * from those names.
 */
@NullMarked
package khora.bench;

import org.jspecify.annotations.NullMarked;
