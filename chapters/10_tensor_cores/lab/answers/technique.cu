// Plain WMMA: a warp for each tile of G, which reads padded copies in global memory.
#include <mma.h>

#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

namespace wmma = nvcuda::wmma;
constexpr int side = 16;

__global__ void pad(const __half* from, Index rows, Index cols, __half* to,
                    Index to_rows, Index to_cols) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index row = i / to_cols, col = i % to_cols;
  if (row >= to_rows) return;
  to[i] = row < rows && col < cols ? from[row * cols + col] : __float2half(0.0f);
}

// The matrix itself, if WMMA can read it as it is.
const __half* padded(const __half* from, Index rows, Index cols, Workspace& workspace) {
  const Index to_rows = stepwise::round_up(rows, side);
  const Index to_cols = stepwise::round_up(cols, side);
  const bool aligned = reinterpret_cast<std::uintptr_t>(from) % 32 == 0;
  if (aligned && to_rows == rows && to_cols == cols) return from;
  auto* to = workspace.take<__half>(to_rows * to_cols);
  const unsigned blocks = stepwise::blocks_for(to_rows * to_cols, 256);
  pad<<<blocks, 256>>>(from, rows, cols, to, to_rows, to_cols);
  return to;
}

__global__ void gradient(const __half* d, Index d_pitch, const __half* x, Index x_pitch,
                         float* g, Index m, Index n, Index k, float factor) {
  const stepwise::Corner tile = stepwise::tile_corner(n, side, side);
  wmma::fragment<wmma::matrix_a, side, side, side, __half, wmma::col_major> left;
  wmma::fragment<wmma::matrix_b, side, side, side, __half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, side, side, side, float> sums;
  wmma::fill_fragment(sums, 0.0f);
  for (Index s = 0; s < k; s += side) {
    wmma::load_matrix_sync(left, &d[s * d_pitch + tile.row], d_pitch);
    wmma::load_matrix_sync(right, &x[s * x_pitch + tile.col], x_pitch);
    wmma::mma_sync(sums, left, right, sums);
  }
  __shared__ __align__(32) float out[side * side];
  wmma::store_matrix_sync(out, sums, side, wmma::mem_row_major);
  __syncwarp();
  for (unsigned i = threadIdx.x; i < side * side; i += 32) {
    const Index row = tile.row + i / side, col = tile.col + i % side;
    if (row < m && col < n) g[row * n + col] = factor * out[i];
  }
}

void launch(const __half* d, const __half* x, float* g, Index m, Index n, Index k,
            float factor, Workspace& workspace) {
  const __half* whole_d = padded(d, k, m, workspace);
  const __half* whole_x = padded(x, k, n, workspace);
  gradient<<<stepwise::tile_count(m, n, side, side), 32>>>(
      whole_d, stepwise::round_up(m, side), whole_x, stepwise::round_up(n, side), g, m,
      n, k, factor);
  stepwise::check_launch();
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
