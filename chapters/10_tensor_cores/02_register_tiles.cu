// Each warp keeps 4 x 2 fragments of sums, so that a fragment serves several products.
// Baseline: tensor_cores_cublas_fp16
#include "kernels/fragments.cuh"

// [kernel]
constexpr int down = 4, across = 2;  // fragments in a warp's patch

__global__ void __launch_bounds__(threads, 2)
    register_tiles(Dense<const Fp16> a, Dense<const Fp16> b, Dense<Fp16> c) {
  const auto corner = stepwise::tile_corner(c.cols, tile, tile);
  const int warp = threadIdx.x / 32;
  const Index row = corner.row + warp / 4 * down * side;
  const Index col = corner.col + warp % 4 * across * side;

  Sums sums[down][across];
  for (auto& line : sums) {
    for (Sums& fragment : line) wmma::fill_fragment(fragment, 0.0f);
  }
#pragma unroll 1  // unrolled, the loop would need more registers than it has
  for (Index k = 0; k < a.cols; k += side) {
    Factor<wmma::matrix_b> right[across];
    for (int j = 0; j < across; ++j) {
      load_matrix_sync(right[j], &b.at(k, col + j * side), b.pitch);
    }
    for (int i = 0; i < down; ++i) {
      Factor<wmma::matrix_a> left;
      load_matrix_sync(left, &a.at(row + i * side, k), a.pitch);
      for (int j = 0; j < across; ++j) mma_sync(sums[i][j], left, right[j], sums[i][j]);
    }
  }
#pragma unroll
  for (int i = 0; i < down; ++i) {
    for (int j = 0; j < across; ++j) {
      store(sums[i][j], c, row + i * side, col + j * side);
    }
  }
}
// [/kernel]

void launch(const Fp16* a, const Fp16* b, Fp16* c, Shape shape, Workspace& space) {
  const Padded<Fp16> padded(a, b, c, shape, {tile, tile, side}, space);
  const auto left = aligned(padded.a, space), right = aligned(padded.b, space);
  const unsigned blocks = stepwise::tile_count(shape.m, shape.n, tile, tile);
  register_tiles<<<blocks, threads>>>(left, right, padded.c);
  stepwise::check_launch();
  padded.deliver();
}

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
