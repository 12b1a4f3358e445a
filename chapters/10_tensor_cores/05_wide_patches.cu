// Half as many warps have patches twice as wide, and so load fewer fragments.
// Baseline: tensor_cores_cublas_fp16
#include "kernels/stage.cuh"

// [patches]
constexpr int down = 4, across = 4;  // fragments in a warp's patch
constexpr int four_warps = 4 * 32;   // threads that now cover the tile

__global__ void __launch_bounds__(four_warps, 2)
    wide_patches(Dense<const Fp16> a, Dense<const Fp16> b, Dense<Fp16> c) {
  const auto corner = stepwise::tile_corner(c.cols, tile, tile);
  const int warp = threadIdx.x / 32;
  const int row = warp / 2 * down * side, col = warp % 2 * across * side;
  // [/patches]

  Sums sums[down][across];
  for (auto& line : sums) {
    for (Sums& fragment : line) wmma::fill_fragment(fragment, 0.0f);
  }
  __shared__ Stage<four_warps> stages[2];
  int current = 0;
  stages[current].fetch(a, b, corner, 0);
  for (Index k = 0; k < a.cols; k += depth) {
    __pipeline_wait_prior(0);  // my copies into the current stage have landed
    __syncthreads();  // so have everyone's, and nobody still reads the other stage
    if (k + depth < a.cols) stages[1 - current].fetch(a, b, corner, k + depth);
    multiply(sums, stages[current], row, col);
    current = 1 - current;
  }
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
  wide_patches<<<blocks, four_warps>>>(padded.a, padded.b, padded.c);
  stepwise::check_launch();
  padded.deliver();
}

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
