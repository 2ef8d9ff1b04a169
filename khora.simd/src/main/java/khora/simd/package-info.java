/** Batch work on field arrays: {@link khora.simd.Kernels} and {@link khora.simd.UniformGrid}. */
package khora.simd;
