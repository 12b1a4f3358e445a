// Elimination inside a panel of columns, with two launches for each column.
#pragma once

#include "order.cuh"
#include "pivot.cuh"

// [choose]
// One block. Any row that has not yet held a pivot may hold this one.
__global__ void choose_row(Square a, Columns panel, Index k, Order order) {
  Candidate best = no_candidate();
  for (Index row = threadIdx.x; row < a.n; row += search_threads) {
    const Candidate next = candidate(a(row, k), row);
    if (order.col_of[row] < 0) best = larger(best, next);
  }
  const Index pivot_row = stepwise::block_argmax<search_threads>(best).index;
  const double reciprocal = 1 / a(pivot_row, k);
  __syncthreads();  // all have read the pivot before one of them replaces it
  for (Index col = panel.first + threadIdx.x; col < panel.end; col += search_threads) {
    a(pivot_row, col) = (col == k ? 1 : a(pivot_row, col)) * reciprocal;
  }
  if (threadIdx.x == 0) {
    order.row_of[k] = pivot_row;
    order.col_of[pivot_row] = k;
  }
}
// [/choose]

// [clear]
// A warp for each row, because a panel's rows are short.
__global__ void clear_in_panel(Square a, Columns panel, Index k, Order order) {
  const Index row = Index{blockIdx.x} * blockDim.y + threadIdx.y;
  const Index pivot_row = order.row_of[k];
  if (row >= a.n || row == pivot_row) return;
  const double multiplier = a(row, k);
  __syncwarp();  // all have read the multiplier before one of them replaces it
  for (Index col = panel.first + threadIdx.x; col < panel.end; col += 32) {
    a(row, col) = (col == k ? 0 : a(row, col)) - multiplier * a(pivot_row, col);
  }
}

inline void eliminate_by_columns(Square a, Columns panel, Order order,
                                 cudaStream_t stream = nullptr) {
  const dim3 block(32, 8);
  const unsigned blocks = stepwise::blocks_for(a.n, block.y);
  for (Index k = panel.first; k < panel.end; ++k) {
    choose_row<<<1, search_threads, 0, stream>>>(a, panel, k, order);
    clear_in_panel<<<blocks, block, 0, stream>>>(a, panel, k, order);
    stepwise::check_launch();
  }
}
// [/clear]
