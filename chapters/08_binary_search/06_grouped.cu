// The tuned search. Queries are grouped by the range of keys that they fall in, so that
// the cache need hold only a few ranges at a time.
#include "kernels/tree_search.cuh"
#include "stepwise/block_items.cuh"
#include "stepwise/block_partition.cuh"
#include "stepwise/device.hpp"

using stepwise::for_my_items;

// [count]
constexpr int fan = 4;
constexpr int threads = 512;
constexpr int per_thread = 8;
constexpr int tile = threads * per_thread;
constexpr int group_bits = 8;
constexpr int groups = 1 << group_bits;
using Group = std::uint8_t;

// A group is 2^top_levels neighbouring keys of the tree's highest level. This finds
// each query's group, and how many queries each group has.
template <class Key>
__global__ void __launch_bounds__(threads)
    count_groups(Search<Key> search, Tree<Key, fan> tree, Group* group_of,
                 unsigned* totals) {
  __shared__ Top<Key, group_bits> top;
  __shared__ stepwise::BlockHistogram<groups> histogram;
  const Index first = Index{blockIdx.x} * tile;
  const int count = min(search.query_count - first, Index{tile});
  Key mine[per_thread] = {};
  for_my_items<threads, per_thread>(
      count, [&](int i, int j) { mine[i] = search.queries[first + j]; });
  top.load(tree.keys[tree.highest], tree.sizes[tree.highest], 1 << top_levels);
  histogram.clear();
  for_my_items<threads, per_thread>([&](int i, int j) {
    const int group = top.range_of(mine[i], search.mode);
    if (j < count) {
      group_of[first + j] = group;
      histogram.add(group);
    }
  });
  histogram.add_to(totals);
}

// One block turns the totals into the slot at which each group starts.
__global__ void find_starts(unsigned* totals) {
  totals[threadIdx.x] = stepwise::block_exclusive_scan<groups>(totals[threadIdx.x]);
}
// [/count]

// [group]
// Moves each query to a slot among those of its group, and notes which.
template <class Key>
__global__ void __launch_bounds__(threads, 2)
    group_queries(Search<Key> search, const Group* group_of, unsigned* cursors,
                  Key* grouped, unsigned* slot_of) {
  __shared__ stepwise::BlockPartition<threads, groups> partition;
  __shared__ Key sorted[tile];
  __shared__ Group sorted_group[tile];
  const Index first = Index{blockIdx.x} * tile;
  const int count = min(search.query_count - first, Index{tile});
  Key mine[per_thread] = {};
  unsigned group[per_thread] = {}, rank[per_thread] = {};
  for_my_items<threads, per_thread>(count, [&](int i, int j) {
    mine[i] = search.queries[first + j];
    group[i] = group_of[first + j];
  });
  partition.histogram.clear();
  for_my_items<threads, per_thread>(
      count, [&](int i, int) { rank[i] = partition.histogram.add(group[i]); });
  partition.claim(cursors);
  for (int i = 0, j = threadIdx.x; i < per_thread && j < count; ++i, j += threads) {
    const unsigned place = partition.place_in_tile(group[i], rank[i]);
    sorted[place] = mine[i];
    sorted_group[place] = group[i];
    slot_of[first + j] = partition.slot(group[i], place);
  }
  __syncthreads();  // now neighbouring threads can write neighbouring slots
  for (int place = threadIdx.x; place < count; place += threads) {
    grouped[partition.slot(sorted_group[place], place)] = sorted[place];
  }
}
// [/group]

// [search]
constexpr int span = 8192;  // slots for each block

// Blocks start roughly in order, so those that run together share a few groups. A
// group's slots stop at ends[group]. Answers are stored plus one, as -1 is among them.
template <class Key>
__global__ void __launch_bounds__(tree_threads)
    search_groups(Search<Key> search, Tree<Key, fan> tree, const unsigned* ends,
                  const Key* grouped, unsigned* answers) {
  __shared__ Top<Key, top_levels> top;
  const Index size = tree.sizes[tree.highest];
  Index first = Index{blockIdx.x} * span;
  const Index stop = min(first + span, search.query_count);
  while (first < stop) {
    // Counts the groups that are over. As a barrier, it also protects the old top.
    const int group =
        __syncthreads_count(threadIdx.x < groups && ends[threadIdx.x] <= first);
    const Index end = min(Index{ends[group]}, stop);
    // Queries beyond the last key are in the last group, which may have no keys.
    const Index base = min(Index{group} << top_levels, size - 1);
    top.load(tree.keys[tree.highest] + base, size - base, 1);
    for (; first < end; first += tree_threads) {
      const Index slot = first + threadIdx.x;
      const Key query = grouped[min(slot, end - 1)];
      const int range = top.range_of(query, search.mode);
      const Index count = descend(tree, base + range, query, search.mode);
      if (slot < end) answers[slot] = answer(search, query, count) + 1;
    }
    first = end;
  }
}
// [/search]

// [ungroup]
// A gather. The slots of one tile lie in a few runs, so a block uses whole sectors.
__global__ void ungroup(Index* positions, const unsigned* answers,
                        const unsigned* slot_of, Index queries) {
  const Index first = Index{blockIdx.x} * tile;
  const int count = min(queries - first, Index{tile});
  unsigned mine[per_thread] = {};
  for_my_items<threads, per_thread>(
      count, [&](int i, int j) { mine[i] = answers[slot_of[first + j]]; });
  for_my_items<threads, per_thread>(
      count, [&](int i, int j) { positions[first + j] = Index{mine[i]} - 1; });
}
// [/ungroup]

// [passes]
template <class Key>
void search_grouped(Search<Key> search, Workspace& space) {
  using stepwise::blocks_for, stepwise::check_launch;
  const Index queries = search.query_count;
  // For each group: first its total, then its next free slot, and so at last its end.
  unsigned* cursors = space.take<unsigned>(groups);
  Group* group_of = space.take<Group>(queries);
  unsigned* slot_of = space.take<unsigned>(queries);
  Key* grouped = space.take<Key>(queries);
  unsigned* answers = space.take<unsigned>(queries);
  const auto tree = build_tree<fan>(search, groups << top_levels, space);
  const unsigned tiles = blocks_for(queries, tile);
  stepwise::check(cudaMemsetAsync(cursors, 0, groups * sizeof(unsigned)));
  count_groups<<<tiles, threads>>>(search, tree, group_of, cursors);
  check_launch();
  find_starts<<<1, groups>>>(cursors);
  check_launch();
  group_queries<<<tiles, threads>>>(search, group_of, cursors, grouped, slot_of);
  check_launch();
  const unsigned spans = blocks_for(queries, span);
  search_groups<<<spans, tree_threads>>>(search, tree, cursors, grouped, answers);
  check_launch();
  ungroup<<<tiles, threads>>>(search.positions, answers, slot_of, queries);
  check_launch();
}
// [/passes]

// For when grouping would not pay: one top for all the queries.
template <class Key>
__global__ void __launch_bounds__(tree_threads)
    walk_tree(Search<Key> search, Tree<Key, fan> tree) {
  __shared__ Top<Key, top_levels> top;
  top.load(tree.keys[tree.highest], tree.sizes[tree.highest], 1);
  for (Index first = Index{blockIdx.x} * tree_threads; first < search.query_count;
       first += Index{gridDim.x} * tree_threads) {
    answer_query(search, first + threadIdx.x, top, tree);
  }
}

// [launch]
template <class Key>
void launch(Search<Key> search, Workspace& space) {
  const Index keys = search.key_count, queries = search.query_count;
  const Index cached = stepwise::device().l2_bytes / 4 / sizeof(Key);
  const bool few_queries = queries < std::max(keys / 32, cached / 4);
  const bool small = keys <= cached || queries <= cached;
  if (few_queries || !fits_32_bits(keys)) {
    search_without_tree(search);
  } else if (small || !fits_32_bits(queries)) {
    const auto tree = build_tree<fan>(search, 1 << top_levels, space);
    walk_tree<<<tree_blocks(search.query_count), tree_threads>>>(search, tree);
    stepwise::check_launch();
  } else {
    search_grouped(search, space);
  }
}
// [/launch]

int main(int argc, char** argv) {
  return binary_search::run(argc, argv, launch, launch);
}
