// Looks at a sample of the queries first. If they visit few pieces of the keys, as when
// they are in order or alike, it builds no tree and moves no query.
#include "kernels/groups.cuh"
#include "stepwise/device.hpp"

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

// [sample]
constexpr int samples = 1024, runs = samples / 32;

// One block. Each warp takes a run of 32 queries from its own part of the list, and
// searches only until a short piece of the keys is left. We count the different pieces.
template <class Key>
__global__ void count_pieces(Search<Key> search, int* pieces) {
  __shared__ int seen[samples];
  seen[threadIdx.x] = 0;
  const Index i = search.query_count / runs * (threadIdx.x / 32) + threadIdx.x % 32;
  const Key query = search.queries[min(i, search.query_count - 1)];
  const Index piece = min(search.key_count / samples, Index{1024});
  Index count = 0;
  for (Index length = search.key_count; length > piece; length -= length / 2) {
    const Index half = length / 2;
    count += precedes(search.keys[count + half - 1], query, search.mode) ? half : 0;
  }
  __syncthreads();  // no piece is marked until all are clear
  const bool first = atomicExch(&seen[count / piece % samples], 1) == 0;
  const int total = __syncthreads_count(first);
  if (threadIdx.x == 0) *pieces = total;
}

// The host waits for the verdict, so the question is worth asking only of many queries.
template <class Key>
bool visits_few_pieces(Search<Key> search, Workspace& space) {
  int* counted = space.take<int>(1);
  count_pieces<<<1, samples>>>(search, counted);
  stepwise::check_launch();
  int pieces = 0;
  stepwise::check(cudaMemcpy(&pieces, counted, sizeof pieces, cudaMemcpyDeviceToHost));
  return pieces <= 4 * runs;
}
// [/sample]

// [bounded]
constexpr int per_lane = 8, bounded_threads = 128;

// A warp takes a stretch of queries. It searches all the keys only for the least and
// the greatest, since every other answer lies between those two.
template <class Key>
__global__ void search_bounded(Search<Key> search) {
  const int lane = threadIdx.x % 32;
  const Index warp = (Index{blockIdx.x} * bounded_threads + threadIdx.x) / 32;
  const Index first = warp * 32 * per_lane + lane;
  Key queries[per_lane];
  for (int i = 0; i < per_lane; ++i) {
    queries[i] = search.queries[min(first + 32 * i, search.query_count - 1)];
  }
  Key least = queries[0], greatest = least;
  const auto widen = [&](Key low, Key high) {
    least = less(low, least) ? low : least;
    greatest = less(greatest, high) ? high : greatest;
  };
  for (const Key query : queries) widen(query, query);
  for (int distance = 16; distance > 0; distance /= 2) {
    widen(__shfl_xor_sync(0xffffffff, least, distance),
          __shfl_xor_sync(0xffffffff, greatest, distance));
  }
  const Index bound = count_preceding(search.keys, search.key_count + 1,
                                      lane == 0 ? least : greatest, search.mode);
  const Index low = __shfl_sync(0xffffffff, bound, 0);
  const Index high = __shfl_sync(0xffffffff, bound, 1);

  // The branch-free search, for all of a lane's queries at once.
  const Key* keys = search.keys + low;
  unsigned counts[per_lane] = {};
  for (unsigned length = high - low + 1; length > 1; length -= length / 2) {
    const unsigned half = length / 2;
    for (int i = 0; i < per_lane; ++i) {
      const Key key = keys[counts[i] + half - 1];
      counts[i] += precedes(key, queries[i], search.mode) ? half : 0;
    }
  }
  for (int i = 0; i < per_lane; ++i) {
    if (first + 32 * i >= search.query_count) continue;
    search.positions[first + 32 * i] = answer(search, queries[i], low + counts[i]);
  }
}
// [/bounded]

// [launch]
template <class Key>
void launch(Search<Key> search, Workspace& space) {
  const Index keys = search.key_count, queries = search.query_count;
  const Index cached =
      stepwise::device().l2_bytes / 4 / sizeof(Key);  // a quarter of L2
  const bool all_in_top = keys <= 1 << top_levels;    // so there is no tree to build
  // The queries that it takes to repay loading the top, or a look and a tree.
  const Index enough = all_in_top ? cached / 4 : std::max(2 * cached, keys / 32);
  if (queries < enough || !fits_32_bits(keys)) {
    search_without_tree(search);
  } else if (!all_in_top && visits_few_pieces(search, space)) {
    // With few queries for the keys, the bounds of a warp are far apart.
    if (4 * queries < keys) return search_without_tree(search);
    const unsigned blocks = stepwise::blocks_for(queries, bounded_threads * per_lane);
    search_bounded<<<blocks, bounded_threads>>>(search);
    stepwise::check_launch();
  } else if (keys <= cached || !fits_32_bits(queries)) {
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
