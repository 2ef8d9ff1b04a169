import org.jspecify.annotations.NullMarked;

/** Vector kernels with scalar twins, and a uniform grid. Needs no other part of Khora. */
@NullMarked
module khora.simd {
    requires static jdk.incubator.vector;
    requires transitive org.jspecify;
    requires jdk.management;
    requires org.slf4j;

    exports khora.simd;
}
