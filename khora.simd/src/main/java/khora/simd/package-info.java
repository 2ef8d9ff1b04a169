/**
 * Batch work on field arrays, in four families that are compiled on first request: {@link khora.simd.Kernels} for 2D
 * motion, {@link khora.simd.Transforms}, {@link khora.simd.Culling}, and {@link khora.simd.Separation} on a {@link
 * khora.simd.UniformGrid}.
 */
package khora.simd;
