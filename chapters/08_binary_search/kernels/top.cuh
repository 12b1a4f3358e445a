// The first levels of every search, kept in shared memory.
#pragma once

#include "order.cuh"

// [top]
// Cuts sorted keys into 2^levels ranges of `stride` keys, and holds the last key of
// each but the final range. They are stored level by level: the root is node 1, and the
// children of node k are 2k and 2k + 1.
template <class Key, int levels>
struct Top {
  static constexpr int ranges = 1 << levels;
  Key nodes[ranges];

  // Ranges beyond the end repeat the last key. All threads must call, and count > 0.
  __device__ void load(const Key* keys, Index count, Index stride) {
    for (int j = threadIdx.x + 1; j < ranges; j += blockDim.x) {
      // The more zeros that j ends in, the higher in the tree its key belongs.
      nodes[(ranges + j) >> __ffs(j)] = keys[min(j * stride, count) - 1];
    }
    __syncthreads();  // every thread reads nodes that others loaded
  }

  // How many ranges wholly precede the query, if the last key does not.
  __device__ int range_of(Key query, Mode mode) const {
    int node = 1;
    for (int level = 0; level < levels; ++level) {
      node = 2 * node + precedes(nodes[node], query, mode);
    }
    return node - ranges;
  }
};
// [/top]
