// A panel too tall for a cluster. As in the fused step, a column takes one launch,
// which also finds the next pivot. But a panel has 32 columns, so a row lies in one
// warp.
#pragma once

#include <utility>

#include "order.cuh"

constexpr int tall_width = 32, tall_warps = 8;
constexpr int rows_each = 8;  // for a warp, which loads them all before it uses any

// The leading bits of a magnitude, and then its row, counted so that the first wins.
using TallBid = unsigned long long;

__device__ inline TallBid tall_bid(double value, unsigned row) {
  return (__double_as_longlong(fabs(value)) & ~0xffffffffULL) | ~row;
}

// Two copies of the panel, which are used in turn, and a bid for each column.
struct TallPanel {
  double *from, *to;
  TallBid* bids;

  TallPanel(Index n, stepwise::Workspace& workspace)
      : from(workspace.take<double>(n * tall_width)),
        to(workspace.take<double>(n * tall_width)),
        bids(workspace.take<TallBid>(tall_width)) {}
};

// [kernel]
// Clears the panel's column j, and bids for the pivot of the next. Column -1 only
// copies the panel out of the matrix, and the last one writes it back.
__global__ void clear_tall(Square a, Columns panel, int j, Order order,
                           TallPanel work) {
  __shared__ TallBid of_warp[tall_warps];
  const int lane = threadIdx.x;
  const Index col = panel.first + lane, k = panel.first + j;
  const Index first = (Index{blockIdx.x} * tall_warps + threadIdx.y) * rows_each;
  const Index pivot_row = j < 0 ? -1 : Index{~static_cast<unsigned>(work.bids[j])};
  const bool last = k + 1 == panel.end;

  double values[rows_each] = {};
  int col_of[rows_each] = {};  // -1 in a row that may bid
  for (int i = 0; i < rows_each && col < panel.end; ++i) {
    const Index row = first + i;
    if (row >= a.n) continue;
    values[i] = j < 0 ? a(row, col) : work.from[row * tall_width + lane];
    if (lane == j + 1 && row != pivot_row) col_of[i] = order.col_of[row];
  }
  if (j >= 0) {
    const double* source = work.from + pivot_row * tall_width;
    const double divided = (lane == j ? 1 : source[lane]) / source[j];
    for (int i = 0; i < rows_each; ++i) {
      const double multiplier = __shfl_sync(0xffffffff, values[i], j);
      const double old = lane == j ? 0 : values[i];
      values[i] = first + i == pivot_row ? divided : old - multiplier * divided;
    }
  }

  TallBid best = 0;
  for (int i = 0; i < rows_each; ++i) {
    const Index row = first + i;
    if (row >= a.n) continue;
    if (!last) work.to[row * tall_width + lane] = values[i];
    if (last && col < panel.end) a(row, col) = values[i];
    if (col_of[i] < 0) best = max(best, tall_bid(values[i], row));
    if (row == pivot_row && lane == 0) {
      order.row_of[k] = row;
      order.col_of[row] = k;
    }
  }
  if (lane == j + 1) of_warp[threadIdx.y] = best;
  __syncthreads();  // every warp has posted its bid
  if (last || lane != j + 1 || threadIdx.y != 0) return;
  for (const TallBid other : of_warp) best = max(best, other);
  atomicMax(&work.bids[j + 1], best);
}
// [/kernel]

inline void eliminate_tall(Square a, Columns panel, Order order, TallPanel work,
                           cudaStream_t stream) {
  using namespace stepwise;
  const dim3 grid(blocks_for(a.n, tall_warps * rows_each)),
      block(tall_width, tall_warps);
  check(cudaMemsetAsync(work.bids, 0, tall_width * sizeof(TallBid), stream));
  for (int j = -1; j < panel.count(); ++j) {
    clear_tall<<<grid, block, 0, stream>>>(a, panel, j, order, work);
    check_launch();
    std::swap(work.from, work.to);
  }
}
