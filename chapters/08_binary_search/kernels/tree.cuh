// A search tree over the keys, whose nodes of `fan` keys each lie within a cache line.
#pragma once

#include "order.cuh"
#include "stepwise/grid.cuh"

// [build]
// Level 0 is the keys. Each level above holds the last key of every node below it.
template <class Key, int fan>
struct Tree {
  const Key* keys[16];
  unsigned sizes[16];
  int highest;
};

// A tree needs a key, and counts in 32 bits.
inline bool fits_32_bits(Index count) { return count > 0 && count < 4'000'000'000; }

template <class Key>
__global__ void sample(const Key* below, Index below_size, Key* above, int fan) {
  const Index node = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (node * fan < below_size)
    above[node] = below[min((node + 1) * fan, below_size) - 1];
}

// Adds levels until one has at most `top_size` keys.
template <int fan, class Key>
Tree<Key, fan> build_tree(const Search<Key>& search, Index top_size, Workspace& space) {
  Tree<Key, fan> tree{{search.keys}, {static_cast<unsigned>(search.key_count)}, 0};
  while (tree.sizes[tree.highest] > top_size) {
    const int below = tree.highest++;
    const Index size = stepwise::divide_up(tree.sizes[below], fan);
    Key* above = space.take<Key>(size);
    sample<<<stepwise::blocks_for(size, 256), 256>>>(tree.keys[below],
                                                     tree.sizes[below], above, fan);
    stepwise::check_launch();
    tree.keys[tree.highest] = above;
    tree.sizes[tree.highest] = size;
  }
  return tree;
}
// [/build]

// [descend]
// How many keys precede the query, given how many do in the highest level. Lanes work
// in teams of `fan`. For each member's query, every lane compares one key of the node,
// and the count of their votes picks the child. All 32 lanes must call.
template <class Key, int fan>
__device__ Index descend(const Tree<Key, fan>& tree, unsigned place, Key query,
                         Mode mode) {
  constexpr unsigned warp = 0xffffffff;
  const int me = threadIdx.x % fan;
  const unsigned team = ((1U << fan) - 1) << (threadIdx.x % 32 - me);
  Key queries[fan];
  unsigned nodes[fan];
  for (int member = 0; member < fan; ++member) {
    queries[member] = __shfl_sync(warp, query, member, fan);
    nodes[member] = __shfl_sync(warp, place, member, fan);
  }
  for (int level = tree.highest - 1; level >= 0; --level) {
    const Key* keys = tree.keys[level];
    const unsigned last = tree.sizes[level] - 1;
    Key mine[fan];  // all are asked for before any is waited for
    for (int member = 0; member < fan; ++member) {
      mine[member] = keys[min(nodes[member] * fan + me, last)];
    }
    for (int member = 0; member < fan; ++member) {
      const bool vote = precedes(mine[member], queries[member], mode);
      nodes[member] = nodes[member] * fan + __popc(__ballot_sync(warp, vote) & team);
    }
  }
  // This is nodes[me], but a variable index would drive the array out of the registers.
  for (int member = 0; member < fan; ++member) {
    if (member == me) place = nodes[member];
  }
  // Only a query beyond the last key can have counted the copies of that key.
  const unsigned count = tree.sizes[0];
  return precedes(tree.keys[0][count - 1], query, mode) ? count : place;
}
// [/descend]
