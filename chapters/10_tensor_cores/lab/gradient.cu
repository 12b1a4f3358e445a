// Lab: the gradient of a layer's weights, G = factor * transpose(D) * X, from FP16.
#include <mma.h>

#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

namespace wmma = nvcuda::wmma;

// [answer]
//> // Your kernels go here.
constexpr int side = 16;   // of a fragment
constexpr int tile = 128;  // a block's share of G is tile x tile
constexpr int depth = 32;  // samples in a slab
constexpr int warps = 8, threads = 32 * warps;
constexpr int tall = 4, wide = 2;    // fragments in a warp's part of the tile
constexpr int chunk = 8;             // elements in 16 bytes
constexpr int pitch = tile + chunk;  // so that the rows start in different banks

using Slab = __half[depth][pitch];
using Total = wmma::fragment<wmma::accumulator, side, side, side, float>;
template <class Use, class Layout>
using Operand = wmma::fragment<Use, side, side, side, __half, Layout>;

// D and X both have a row for each sample, so one function stages either.
__device__ void stage(Slab to, const __half* from, Index k, Index width, Index first,
                      Index left) {
  const bool aligned =
      width % chunk == 0 && reinterpret_cast<std::uintptr_t>(from) % 16 == 0;
  if (aligned && first + depth <= k && left + tile <= width) {
    constexpr int per_row = tile / chunk;
    const int x = threadIdx.x % per_row * chunk;
    const __half* source = &from[first * width + left + x];
    for (int y = threadIdx.x / per_row; y < depth; y += threads / per_row) {
      *reinterpret_cast<uint4*>(&to[y][x]) =
          *reinterpret_cast<const uint4*>(&source[y * width]);
    }
    return;
  }
  const int x = threadIdx.x % tile;
  for (int y = threadIdx.x / tile; y < depth; y += threads / tile) {
    const bool inside = first + y < k && left + x < width;
    to[y][x] = inside ? from[(first + y) * width + left + x] : __float2half(0.0f);
  }
}

// Read by columns, a piece of D is a piece of its transpose. Nothing has to be turned.
__device__ void accumulate(Total totals[tall][wide], const Slab d, const Slab x,
                           int top, int left) {
  for (int sample = 0; sample < depth; sample += side) {
    Operand<wmma::matrix_b, wmma::row_major> of_x[wide];
    for (int q = 0; q < wide; ++q)
      wmma::load_matrix_sync(of_x[q], &x[sample][left + q * side], pitch);
    for (int p = 0; p < tall; ++p) {
      Operand<wmma::matrix_a, wmma::col_major> of_d;
      wmma::load_matrix_sync(of_d, &d[sample][top + p * side], pitch);
      for (int q = 0; q < wide; ++q)
        wmma::mma_sync(totals[p][q], of_d, of_x[q], totals[p][q]);
    }
  }
}

// A fragment is stored whole and at an aligned address, and G need allow neither.
__device__ void deliver(const Total& total, float factor, float* g, Index m, Index n,
                        Index top, Index left) {
  __shared__ __align__(32) float trays[warps][side][side];
  auto& tray = trays[threadIdx.x / 32];
  wmma::store_matrix_sync(&tray[0][0], total, side, wmma::mem_row_major);
  __syncwarp();  // the whole tray is written
  const int x = threadIdx.x % side;
  for (int y = threadIdx.x % 32 / side; y < side; y += 32 / side) {
    if (top + y < m && left + x < n) g[(top + y) * n + left + x] = factor * tray[y][x];
  }
  __syncwarp();  // and read, so that the next fragment may have it
}

__global__ void __launch_bounds__(threads)
    gradient(const __half* d, const __half* x, float* g, Index m, Index n, Index k,
             float factor) {
  __shared__ __align__(32) Slab d_slab, x_slab;
  const stepwise::Corner origin = stepwise::tile_corner(n, tile, tile);
  constexpr int warps_across = tile / (wide * side);
  const int top = threadIdx.x / 32 / warps_across * tall * side;
  const int left = threadIdx.x / 32 % warps_across * wide * side;

  Total totals[tall][wide];
  for (auto& row : totals) {
    for (Total& total : row) wmma::fill_fragment(total, 0.0f);
  }
  for (Index first = 0; first < k; first += depth) {
    stage(d_slab, d, k, m, first, origin.row);
    stage(x_slab, x, k, n, first, origin.col);
    __syncthreads();  // both slabs are complete
    accumulate(totals, d_slab, x_slab, top, left);
    __syncthreads();  // every warp has finished with them
  }
#pragma unroll
  for (int p = 0; p < tall; ++p) {
#pragma unroll
    for (int q = 0; q < wide; ++q) {
      deliver(totals[p][q], factor, g, m, n, origin.row + top + p * side,
              origin.col + left + q * side);
    }
  }
}
// [/answer]

// D is k x m, X is k x n and G is m x n. All are on the device.
void launch(const __half* d, const __half* x, float* g, Index m, Index n, Index k,
            float factor, Workspace&) {
  // [answer]
  //> // Launch them here.
  const unsigned tiles = stepwise::tile_count(m, n, tile, tile);
  gradient<<<tiles, threads>>>(d, x, g, m, n, k, factor);
  // [/answer]
  stepwise::check_launch();
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
