/** The same workloads on Khora, three other JVM libraries and plain arrays. {@code Workload} lists them. */
@NullMarked
package khora.bench.peers;

import org.jspecify.annotations.NullMarked;
