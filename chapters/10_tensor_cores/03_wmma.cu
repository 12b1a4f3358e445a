// The warps of a block load their fragments from slabs in shared memory.
// Baseline: tensor_cores_cublas_fp16
#include "kernels/slab.cuh"

constexpr int down = 4, across = 2;  // fragments in a warp's patch

__global__ void __launch_bounds__(threads, 2)
    with_wmma(Dense<const Fp16> a, Dense<const Fp16> b, Dense<Fp16> c) {
  // [loop]
  __shared__ Slab<tile, depth> a_slab;
  __shared__ Slab<depth, tile> b_slab;
  const auto corner = stepwise::tile_corner(c.cols, tile, tile);
  const int warp = threadIdx.x / 32;
  const int row = warp / 4 * down * side, col = warp % 4 * across * side;

  Sums sums[down][across];
  for (auto& line : sums) {
    for (Sums& fragment : line) wmma::fill_fragment(fragment, 0.0f);
  }
  for (Index first_k = 0; first_k < a.cols; first_k += depth) {
    a_slab.load(a, corner.row, first_k);
    b_slab.load(b, first_k, corner.col);
    __syncthreads();  // nobody reads a slab before it is complete
    for (int k = 0; k < depth; k += side) {
      Factor<wmma::matrix_b> right[across];
      for (int j = 0; j < across; ++j) {
        load_matrix_sync(right[j], &b_slab.values[k][col + j * side], b_slab.pitch);
      }
      for (int i = 0; i < down; ++i) {
        Factor<wmma::matrix_a> left;
        load_matrix_sync(left, &a_slab.values[row + i * side][k], a_slab.pitch);
        for (int j = 0; j < across; ++j) {
          mma_sync(sums[i][j], left, right[j], sums[i][j]);
        }
      }
    }
    __syncthreads();  // nobody overwrites a slab that is still being read
  }
  // [/loop]
#pragma unroll
  for (int i = 0; i < down; ++i) {
    for (int j = 0; j < across; ++j) {
      store(sums[i][j], c, corner.row + row + i * side, corner.col + col + j * side);
    }
  }
}

void launch(const Fp16* a, const Fp16* b, Fp16* c, Shape shape, Workspace& space) {
  const Padded<Fp16> padded(a, b, c, shape, {tile, tile, depth}, space);
  const unsigned blocks = stepwise::tile_count(shape.m, shape.n, tile, tile);
  with_wmma<<<blocks, threads>>>(padded.a, padded.b, padded.c);
  stepwise::check_launch();
  padded.deliver();
}

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
