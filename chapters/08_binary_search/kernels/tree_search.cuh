// Searches a tree whose highest level is in shared memory.
#pragma once

#include "branch_free.cuh"
#include "stepwise/device.hpp"
#include "top.cuh"
#include "tree.cuh"

// [kernel]
constexpr int tree_threads = 1024;
constexpr int top_levels = 12;

template <class Key, int fan>
__global__ void __launch_bounds__(tree_threads)
    walk_tree(Search<Key> search, Tree<Key, fan> tree) {
  __shared__ Top<Key, top_levels> top;
  top.load(tree.keys[tree.highest], tree.sizes[tree.highest], 1);
  for (Index first = Index{blockIdx.x} * tree_threads; first < search.query_count;
       first += Index{gridDim.x} * tree_threads) {
    // A thread beyond the end is still needed in its team, so it takes the last query.
    const Index i = first + threadIdx.x;
    const Key query = search.queries[min(i, search.query_count - 1)];
    const int range = top.range_of(query, search.mode);
    const Index count = descend(tree, range, query, search.mode);
    if (i < search.query_count) search.positions[i] = answer(search, query, count);
  }
}

template <int fan, class Key>
void search_tree(Search<Key> search, Workspace& space) {
  if (!fits_32_bits(search.key_count)) return search_branch_free(search);
  const auto tree = build_tree<fan>(search, 1 << top_levels, space);
  const unsigned enough = 2 * stepwise::device().multiprocessors;
  const unsigned wanted = stepwise::blocks_for(search.query_count, tree_threads);
  walk_tree<<<std::min(wanted, enough), tree_threads>>>(search, tree);
  stepwise::check_launch();
}
// [/kernel]
