// Split K: cuts the sums of a matrix product into slices, so that more blocks have
// work.
#pragma once

#include <algorithm>
#include <cmath>

#include "stepwise/device.hpp"
#include "stepwise/grid.cuh"

namespace stepwise {

// [slices]
// The blocks whose blockIdx.y is s take `depth` values of k, from s * depth on.
struct Slices {
  Index depth;
  unsigned count;

  __device__ Index first() const { return blockIdx.y * depth; }
  __device__ Index end(Index k) const { return min(first() + depth, k); }
};

// At most `wanted` slices, of whole slabs. Only the last is shorter, and none is empty.
inline Slices slices_of(Index k, Index wanted, int slab) {
  const Index terms = std::max<Index>(k, 1);
  const Index depth = round_up(divide_up(terms, std::max<Index>(wanted, 1)), slab);
  return {depth, blocks_for(terms, depth)};
}
// [/slices]

// [estimate]
// What a kernel's tiles cost. Times are in cycles of an SM.
struct TileCost {
  int rows, cols, slab;
  double per_k;  // for each value of k
  double fixed;  // to fill the pipeline, and to store the tile
  int together;  // an SM with fewer blocks than this is no sooner done
};

inline double cycles_to_move(double bytes) {
  return bytes / (12 * device().multiprocessors);
}

// A further kernel, which only moves so many bytes.
inline double cycles_for_pass(double bytes) { return 5000 + cycles_to_move(bytes); }

struct Estimate {
  Slices slices;
  double cycles;
};

// Tries the slicings that give each SM 1, 2, 3 ... blocks, and no slicing at all.
template <class T>
Estimate best_slicing(Index m, Index n, Index k, const TileCost& tile) {
  const double reading = cycles_to_move(1.0 * sizeof(T) * (m + n) * k);
  const Index sms = device().multiprocessors;
  const Index tiles = tile_count(m, n, tile.rows, tile.cols);
  Estimate best{};
  for (int share = 0; share <= 8; ++share) {
    const Slices slices = slices_of(k, share * sms / tiles, tile.slab);
    const Index busiest = divide_up(tiles * slices.count, sms);
    const double multiplying = std::max<Index>(busiest, tile.together) *
                               (tile.fixed + slices.depth * tile.per_k);
    double cycles = std::hypot(reading, multiplying);
    // Each slice's sums are written, and read again.
    if (slices.count > 1) cycles += cycles_for_pass(8.0 * slices.count * m * n);
    if (share == 0 || cycles < best.cycles) best = {slices, cycles};
  }
  return best;
}
// [/estimate]

// [add]
constexpr int team_block = 256;  // threads, in teams that each work on one sum

// Adds up a team's parts in the order of its members, so that the result repeats. All
// threads must call, and member 0 gets the sum.
__device__ inline float team_sum(float part, int team, int member, int members) {
  __shared__ float parts[team_block];
  if (members == 1) return part;
  const int teams = team_block / members;
  parts[member * teams + team] = part;
  __syncthreads();  // every member has posted its part
  for (int i = 1; i < members && member == 0; ++i) part += parts[i * teams + team];
  return part;
}

// A team for each element of C. Its members take turns at the slices.
template <class T>
__global__ void add_slices_kernel(const float* parts, int count, Index size, T* c) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const int end = i < size ? count : 0;
  float sum = 0;
  for (int first = threadIdx.y; first < end; first += 8 * blockDim.y) {
    float values[8];  // all are asked for before any is waited for
    for (int j = 0; j < 8; ++j) {
      const int slice = first + j * blockDim.y;
      values[j] = slice < end ? parts[slice * size + i] : 0;
    }
    for (const float value : values) sum += value;
  }
  sum = team_sum(sum, threadIdx.x, threadIdx.y, blockDim.y);
  if (threadIdx.y == 0 && i < size) c[i] = T(sum);
}
// [/add]

// A power of two, up to `most`, that leaves each member about eight terms or more.
inline int members_for(Index terms, int most) {
  int members = 1;
  while (members < most && members * 8 < terms) members *= 2;
  return members;
}

// `parts` holds one matrix of `size` floats for each slice.
template <class T>
void add_slices(const float* parts, Slices slices, Index size, T* c) {
  const int members = members_for(slices.count, 32);
  const dim3 block(team_block / members, members);
  add_slices_kernel<<<blocks_for(size, block.x), block>>>(parts, slices.count, size, c);
  check_launch();
}

}  // namespace stepwise
