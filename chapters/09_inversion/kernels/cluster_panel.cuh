// Elimination inside a narrow panel in one launch. The panel lies in the registers of a
// cluster of blocks, a row in each thread.
#pragma once

#include "offers.cuh"
#include "panel.cuh"
#include "row_transfer.cuh"

// [kernel]
constexpr int held = 16384;  // doubles in a block's rows: half of its registers

// The whole grid is one cluster.
template <int width>
__global__ __launch_bounds__(held / width, 1) void eliminate_narrow(Square a,
                                                                    Columns panel,
                                                                    Order order) {
  // Used in turn, so a block that is a column ahead overwrites nothing still in use.
  __shared__ Exchange<width> exchanges[2];
  if (threadIdx.x < 2) exchanges[threadIdx.x].bell.install();
  sync_cluster();  // no block sends before all bells exist

  const unsigned my_row = blockIdx.x * blockDim.x + threadIdx.x;
  const bool was_free = my_row < a.n && order.col_of[my_row] < 0;
  double row[width];
  load_row(row, a, panel, my_row);

  int my_col = -1;
  double scale = 1;
  for (int k = 0; k < panel.count(); ++k) {
    const unsigned bid = RowBid::of(row[0], was_free && my_col < 0, my_row);
    exchanges[k % 2].send_best(row, bid);
    const Offer<width>& best = exchanges[k % 2].receive_best(k / 2);
    eliminate_first(row, best.row, best.bid == bid);
    if (best.bid == bid) {
      my_col = panel.first + k;
      scale = best.row[0];
    }
  }

  if (my_col >= 0) {
    order.row_of[my_col] = my_row;
    order.col_of[my_row] = my_col;
  }
  for (double& value : row) value *= scale;
  store_row(row, a, panel, my_row);
}
// [/kernel]

// More than 8 blocks in a cluster must be asked for, and not every card allows them.
template <int width>
int largest_cluster() {
  using stepwise::check;
  const auto kernel = eliminate_narrow<width>;
  check(
      cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  const cudaLaunchConfig_t config{most_blocks, held / width};
  int blocks = 0;
  check(cudaOccupancyMaxPotentialClusterSize(&blocks, kernel, &config));
  return std::min(blocks, most_blocks);
}

// [launch]
// Launches nothing, and returns false, if the panel is too tall for a cluster.
template <int width>
bool eliminate_in_cluster(Square a, Columns panel, Order order, cudaStream_t stream) {
  using namespace stepwise;
  static const int largest = largest_cluster<width>();
  if (a.n > largest * (held / width)) return false;

  const unsigned threads = round_up(divide_up(a.n, largest), 128);
  const unsigned blocks = divide_up(a.n, threads);
  cudaLaunchAttribute cluster{cudaLaunchAttributeClusterDimension};
  cluster.val.clusterDim = {blocks, 1, 1};
  const cudaLaunchConfig_t config{blocks, threads, 0, stream, &cluster, 1};
  check(cudaLaunchKernelEx(&config, eliminate_narrow<width>, a, panel, order));
  return true;
}

// Eliminates the first columns of `rest`, as many as fit, and returns which they were.
inline Columns eliminate_some(Square a, Columns rest, Order order,
                              cudaStream_t stream) {
  const Columns most = rest.leading(32), fewer = rest.leading(16);
  if (eliminate_in_cluster<32>(a, most, order, stream)) return most;
  if (eliminate_in_cluster<16>(a, fewer, order, stream)) return fewer;
  eliminate_by_columns(a, most, order, stream);
  return most;
}
// [/launch]
