// A warp multiplies 16 x 16 matrices on a tensor core, through CUDA's WMMA interface.
#include <mma.h>

#include "kernels/padding.cuh"
#include "tensor_cores.hpp"

// [pieces]
namespace wmma = nvcuda::wmma;

constexpr int side = 16;  // of a fragment
template <class Use>
using Factor = wmma::fragment<Use, side, side, side, Fp16, wmma::row_major>;
using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;

constexpr int tile = 128, depth = 32, warps = 8, threads = 32 * warps;
constexpr int down = 4, across = 2;  // fragments in a warp's part of the tile
constexpr int chunk = 8;             // elements in 16 bytes

template <int rows, int cols>
struct alignas(32) Slab {
  Fp16 values[rows][cols + chunk];  // padded, so that rows start in different banks
  static constexpr int pitch = cols + chunk;

  __device__ void load(Dense<const Fp16> from, Index first_row, Index first_col) {
    for (int first = 0; first < rows * cols; first += threads * chunk) {
      const int i = first + threadIdx.x * chunk, row = i / cols, col = i % cols;
      *reinterpret_cast<uint4*>(&values[row][col]) =
          *reinterpret_cast<const uint4*>(&from.at(first_row + row, first_col + col));
    }
  }
};

// WMMA does not say which lane holds which sum, so they go through shared memory to be
// rounded.
__device__ void store(const Sums& sums, Dense<Fp16> c, Index row, Index col) {
  __shared__ __align__(32) float staging[warps][side * side];
  float* mine = staging[threadIdx.x / 32];
  wmma::store_matrix_sync(mine, sums, side, wmma::mem_row_major);
  __syncwarp();  // a lane reads what others stored
  for (int i = threadIdx.x % 32; i < side * side; i += 32) {
    c.at(row + i / side, col + i % side) = __float2half(mine[i]);
  }
  __syncwarp();  // before the next fragment takes their place
}
// [/pieces]

// [kernel]
__global__ void __launch_bounds__(threads, 2)
    with_wmma(Dense<const Fp16> a, Dense<const Fp16> b, Dense<Fp16> c) {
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
// [/kernel]

int main(int argc, char** argv) { return tensor_cores::run(argc, argv, launch); }
