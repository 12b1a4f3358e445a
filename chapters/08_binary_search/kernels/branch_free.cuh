// A binary search whose path through the code depends on the number of keys alone.
#pragma once

#include "order.cuh"
#include "stepwise/grid.cuh"

// [kernel]
// How many of the keys precede the query, leaving the last of them out of account.
template <class Key>
__device__ Index count_preceding(const Key* keys, Index length, Key query, Mode mode) {
  Index count = 0;
  while (length > 1) {  // the answer is one of the `length` that start at `count`
    const Index half = length / 2;
    count += precedes(keys[count + half - 1], query, mode) ? half : 0;
    length -= half;
  }
  return count;
}

template <class Key>
__global__ void branch_free(Search<Key> search) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= search.query_count) return;
  const Index n = search.key_count;
  const Key query = search.queries[i];
  const Index count = count_preceding(search.keys, n, query, search.mode);
  const bool beyond = n > 0 && precedes(search.keys[n - 1], query, search.mode);
  search.positions[i] = answer(search, query, beyond ? n : count);
}
// [/kernel]

template <class Key>
void search_branch_free(Search<Key> search) {
  constexpr int threads = 256;
  branch_free<<<stepwise::blocks_for(search.query_count, threads), threads>>>(search);
  stepwise::check_launch();
}
