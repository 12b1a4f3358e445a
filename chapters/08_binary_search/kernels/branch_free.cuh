// A binary search whose path through the code depends on the number of keys alone.
#pragma once

#include "order.cuh"

// [search]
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
__device__ Index position_of(const Search<Key>& search, Key query) {
  const Index n = search.key_count;
  const Index count = count_preceding(search.keys, n, query, search.mode);
  const bool beyond = n > 0 && precedes(search.keys[n - 1], query, search.mode);
  return answer(search, query, beyond ? n : count);
}
// [/search]
