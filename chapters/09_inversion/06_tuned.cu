// Tuned: a cluster eliminates a narrow panel in one launch, tensor cores do the
// updates, and the work on the next wide panel overlaps this one's update.
// Needs: sm_90, CUDA 12.1
#include <cstdint>

#include "inversion.hpp"
#include "kernels/offers.cuh"
#include "kernels/row_transfer.cuh"
#include "kernels/tall_panel.cuh"
#include "kernels/tensor_update.cuh"
#include "stepwise/stream.hpp"

// [narrow]
constexpr int held = 16384;  // doubles in a block's rows: half of its registers

// The whole grid is one cluster, and each thread keeps a row of the panel in registers.
template <int width>
__global__ __launch_bounds__(held / width, 1) void eliminate_narrow(Square a,
                                                                    Columns panel,
                                                                    Order order) {
  // Used in turn, so a block that is a column ahead overwrites nothing still in use.
  __shared__ Exchange<width> exchanges[2];
  if (threadIdx.x < 2) exchanges[threadIdx.x].landed.install(1);
  sync_cluster();  // no block sends before all the barriers exist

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
// [/narrow]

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

// [some]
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
inline Columns eliminate_some(Square a, Columns rest, Order order, TallPanel tall,
                              cudaStream_t stream) {
  const Columns most = rest.leading(32), fewer = rest.leading(16);
  if (eliminate_in_cluster<32>(a, most, order, stream)) return most;
  if (eliminate_in_cluster<16>(a, fewer, order, stream)) return fewer;
  eliminate_tall(a, most, order, tall, stream);
  return most;
}
// [/some]

// [update]
constexpr int stages = 3;

// Blocks tend to start in the order x, y, z, and so go down one band before the next,
// which keeps the band's part of the pivot rows in the L2 cache.
template <bool pairs>
__global__ __launch_bounds__(update_threads, 2) void update(Update job) {
  extern __shared__ Stage ring[];
  const Index tile_across = Index{blockIdx.z} * gridDim.x + blockIdx.x;
  const stepwise::Corner tile{Index{blockIdx.y} * tile_rows,
                              job.range.first + tile_across * tile_cols};
  if (tile.col >= job.range.end) return;
  if (job.skipped.has(tile.col) && job.skipped.has(tile.col + tile_cols - 1)) return;

  const int slabs = (job.panel.count() + slab - 1) / slab;
  const auto request = [&](int number) {
    if (number < slabs) fetch<pairs>(ring[number % stages], job, tile, number * slab);
    __pipeline_commit();
  };
  for (int number = 0; number < stages - 1; ++number) request(number);

  const int warp = threadIdx.x / 32;
  const int row = warp / 2 * patch_rows, col = warp % 2 * patch_cols;
  Patch sums = {};
  for_each_sum<pairs>(sums, job.a, tile.row + row, tile.col + col, job.skipped,
                      [](auto& sum, auto& element) { sum = element; });
  for (int number = 0; number < slabs; ++number) {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();  // this slab has arrived, and the one before it is used up
    request(number + stages - 1);
    multiply_slab(sums, ring[number % stages], row, col);
  }
  for_each_sum<pairs>(sums, job.a, tile.row + row, tile.col + col, job.skipped,
                      [](auto& sum, auto& element) { element = sum; });
}
// [/update]

inline void update_columns(const Update& job, cudaStream_t stream = nullptr) {
  using namespace stepwise;
  constexpr unsigned band = 16;  // tiles
  constexpr int shared_bytes = stages * sizeof(Stage);
  const unsigned across = blocks_for(job.range.count(), tile_cols);
  const dim3 grid(std::min(across, band), blocks_for(job.a.n, tile_rows),
                  blocks_for(across, band));
  const auto address = reinterpret_cast<std::uintptr_t>(job.a.values);
  const bool aligned = job.a.n % 2 == 0 && address % sizeof(double2) == 0;
  const auto kernel = aligned ? update<true> : update<false>;
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             shared_bytes));
  kernel<<<grid, update_threads, shared_bytes, stream>>>(job);
  check_launch();
}

// [wide]
constexpr int wide = 256;

// The blocked algorithm, confined to the columns of one wide panel.
void eliminate_wide(Square a, Columns panel, Order order, PivotRows rows,
                    TallPanel tall, cudaStream_t stream) {
  for (Columns rest = panel; rest.count() > 0;) {
    const Columns narrow = eliminate_some(a, rest, order, tall, stream);
    take_pivot_rows(a, narrow, panel, order, rows, stream);
    update_columns({a, narrow, rows, panel, /*skipped=*/narrow}, stream);
    rest.first = narrow.end;
  }
}
// [/wide]

// [launch]
void launch(const double* input, double* inverse, Index n, Workspace& workspace) {
  using namespace stepwise;
  static const Stream urgent = make_urgent_stream();
  cudaStream_t usual = nullptr;  // the default stream
  const Square a = copied(input, inverse, n);
  const Order order = empty_order(n, workspace);
  const PivotRows rows(wide, n, workspace), narrow_rows(32, n, workspace);
  const TallPanel tall(n, workspace);

  const Columns all{0, n};
  Columns panel = all.leading(wide);
  eliminate_wide(a, panel, order, narrow_rows, tall, usual);
  while (panel.count() > 0) {
    const Columns next = Columns{panel.end, n}.leading(wide);
    take_pivot_rows(a, panel, all, order, rows, usual);
    update_columns({a, panel, rows, next, /*skipped=*/panel}, usual);

    run_after(urgent.get(), usual);  // from here the two work on different columns
    const Columns both{panel.first, next.end};
    update_columns({a, panel, rows, all, /*skipped=*/both}, usual);
    eliminate_wide(a, next, order, narrow_rows, tall, urgent.get());
    run_after(usual, urgent.get());
    panel = next;
  }
  put_in_order(a, order, workspace);
}
// [/launch]

int main(int argc, char** argv) { return inversion::run(argc, argv, launch); }
