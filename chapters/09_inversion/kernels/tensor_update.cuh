// The update on the tensor cores: a range of columns += panel * the panel's pivot rows.
#pragma once

#include <cuda_pipeline.h>

#include <cstdint>

#include "pivot_rows.cuh"
#include "tensor_patch.cuh"

constexpr int update_threads = 128;  // 2 x 2 warps

// [job]
// A range starts at a multiple of tile_cols, and ends at one or with the matrix.
struct Update {
  Square a;
  Columns panel;
  PivotRows rows;
  Columns range, skipped;  // the panel's own columns, at least, are skipped
};
// [/job]

// Starts to copy the slabs at depth k. Past an edge it copies the last row or column
// again: such rows are never stored, and such columns meet the zeros in `rows`.
template <bool pairs>
__device__ void fetch(Stage& stage, const Update& job, stepwise::Corner tile, int k) {
  constexpr int run = pairs ? 2 : 1, across = slab / run;
  const int x = threadIdx.x % across * run;
  const Index col = min(job.panel.first + k + x, job.panel.end - run);
#pragma unroll
  for (int i = 0; i < tile_rows; i += update_threads / across) {
    const int y = i + threadIdx.x / across;
    const Index row = min(tile.row + y, job.a.n - 1);
    __pipeline_memcpy_async(&stage.left[y][x], &job.a(row, col), run * sizeof(double));
  }
#pragma unroll
  for (int i = 0; i < slab; i += update_threads / 32) {  // a warp copies a row
    const int y = i + threadIdx.x / 32, pair = threadIdx.x % 32 * 2;
    __pipeline_memcpy_async(&stage.right[y][pair], &job.rows(k + y, tile.col + pair),
                            sizeof(double2));
  }
}

// [update]
constexpr int stages = 3;

// Blocks start in the order x, y, z. They go down one band of columns before the next,
// so that the band's part of the pivot rows stays in the L2 cache.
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
