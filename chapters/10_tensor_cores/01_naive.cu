// Each warp computes one fragment of C, straight from global memory.
// Baseline: tensor_cores_cublas_fp16
#include "kernels/fragments.cuh"

// [kernel]
constexpr int tile_rows = 2 * side, tile_cols = 4 * side;  // for 2 x 4 warps

__global__ void naive(Dense<const Fp16> a, Dense<const Fp16> b, Dense<Fp16> c) {
  const auto corner = stepwise::tile_corner(c.cols, tile_rows, tile_cols);
  const int warp = threadIdx.x / 32;
  const Index row = corner.row + warp / 4 * side, col = corner.col + warp % 4 * side;

  Sums sums;
  wmma::fill_fragment(sums, 0.0f);
  for (Index k = 0; k < a.cols; k += side) {
    Factor<wmma::matrix_a> left;
    Factor<wmma::matrix_b> right;
    load_matrix_sync(left, &a.at(row, k), a.pitch);
    load_matrix_sync(right, &b.at(k, col), b.pitch);
    mma_sync(sums, left, right, sums);
  }
  store(sums, c, row, col);
}

void launch(const Fp16* a, const Fp16* b, Fp16* c, Shape shape, Workspace& space) {
  const Padded<Fp16> padded(a, b, c, shape, {tile_rows, tile_cols, side}, space);
  const auto left = aligned(padded.a, space), right = aligned(padded.b, space);
  const unsigned blocks = stepwise::tile_count(shape.m, shape.n, tile_rows, tile_cols);
  naive<<<blocks, threads>>>(left, right, padded.c);
  stepwise::check_launch();
  padded.deliver();
}
// [/kernel]

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
