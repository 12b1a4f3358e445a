// A few rows of A times a B whose rows do not start on multiples of 16 bytes. To copy B
// into a padded matrix would move three times the bytes that the product needs.
#pragma once

#include "bands.cuh"
#include "chunks.cuh"
#include "mma.cuh"
#include "result.cuh"
#include "stepwise/slices.cuh"

// [slab]
constexpr int skewed_threads = 128, skewed_cols = 128;

// A slab of B, copied in aligned chunks. So each row starts up to seven elements early,
// and needs a chunk more. B itself must start on a multiple of 16 bytes.
struct alignas(16) SkewedSlab {
  static constexpr int chunks = skewed_cols / chunk + 1;
  Bf16 values[box_side][chunks * chunk];

  // Slabs start at multiples of eight, so this is the same in all of them.
  __device__ static int skew(int row, Index pitch) {
    return row * (pitch % chunk) % chunk;
  }

  __device__ void start_copy(Dense<const Bf16> b, Index top, Index left) {
    for (int i = threadIdx.x; i < box_side * chunks; i += skewed_threads) {
      const int row = i / chunks, col = i % chunks * chunk;
      const Index first = (top + row) * b.pitch + left + col - skew(row, b.pitch);
      const int count = how_many(first, b.rows * b.pitch, chunk);
      start_chunk(values[row][col], b.data + first, top + row < b.rows ? count : 0);
    }
  }

  // Elements (row, col) and (row + 1, col) in one register, as mma wants them.
  __device__ unsigned pair_at(int row, int col, Index pitch) const {
    const unsigned upper = __bfloat16_as_ushort(values[row][col + skew(row, pitch)]);
    const unsigned lower =
        __bfloat16_as_ushort(values[row + 1][col + skew(row + 1, pitch)]);
    return upper | lower << 16;
  }
};
// [/slab]

template <int rows>
struct SkewedStage {
  Box<Bf16, rows> a;
  SkewedSlab b;
};

// Each of four warps takes all the tile's rows, and 32 of its columns.
template <int rows>
__device__ void multiply(Strip<32> (&patch)[rows / 16], SkewedStage<rows>& from,
                         Index pitch) {
  const int lane = threadIdx.x % 32, col = threadIdx.x / 32 * 32 + lane / 4;
#pragma unroll
  for (int k = 0; k < box_side; k += 16) {
    const int row = k + lane % 4 * 2;
    Fragment left[rows / 16];
    for (int i = 0; i < rows / 16; ++i) left[i] = load_a(from.a, 16 * i, k);
    for (int j = 0; j < 4; ++j) {
      const unsigned right[] = {from.b.pair_at(row, col + 8 * j, pitch),
                                from.b.pair_at(row + 8, col + 8 * j, pitch)};
      for (int i = 0; i < rows / 16; ++i) {
        mma(&patch[i].sums[4 * j], left[i].quarters, right);
      }
    }
  }
}

template <int rows>
__global__ void __launch_bounds__(skewed_threads)
    skewed(Dense<const Bf16> a, Dense<const Bf16> b, Result result, Bands bands,
           stepwise::Slices slices) {
  extern __shared__ Box<Bf16> aligned_room[];
  auto* stages = reinterpret_cast<SkewedStage<rows>*>(aligned_room);
  const stepwise::Corner corner = bands.corner(blockIdx.x);
  const auto fetch = [&](int stage, Index k) {
    start_box<skewed_threads>(stages[stage].a, a, corner.row, k);
    stages[stage].b.start_copy(b, k, corner.col);
    __pipeline_commit();
  };
  Strip<32> patch[rows / 16];

  int current = 0;
  const Index end = slices.end(b.rows);
  fetch(current, slices.first());
  for (Index k = slices.first(); k < end; k += box_side) {
    __pipeline_wait_prior(0);  // my copies into the current stage have landed
    __syncthreads();  // so have everyone's, and nobody still reads the other stage
    if (k + box_side < end) fetch(1 - current, k + box_side);
    multiply(patch, stages[current], b.pitch);
    current = 1 - current;
  }
  __syncthreads();  // the stages are free, and give each warp its room
  const int warp = threadIdx.x / 32;
  auto& room = reinterpret_cast<Box<Bf16, 16>*>(aligned_room)[warp];
#pragma unroll
  for (int i = 0; i < rows / 16; ++i) {
    result.store(patch[i], room, corner.row + 16 * i, corner.col + 32 * warp);
  }
}
