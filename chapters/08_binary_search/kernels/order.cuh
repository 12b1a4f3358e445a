// The order of keys, and the one question that every search asks of them.
#pragma once

#include "../binary_search.hpp"

// [order]
__host__ __device__ inline bool less(std::int64_t a, std::int64_t b) { return a < b; }

// A NaN comes after every number, as in NumPy. Only a NaN differs from itself.
__host__ __device__ inline bool less(double a, double b) {
  return a < b || (b != b && a == a);
}

// True of the first few keys and false of the rest. A search counts the true ones.
template <class Key>
__device__ bool precedes(Key key, Key query, Mode mode) {
  return mode == Mode::right ? !less(query, key) : less(key, query);
}

// The position to report for a query that `count` keys precede.
template <class Key>
__device__ Index answer(const Search<Key>& search, Key query, Index count) {
  if (search.mode != Mode::exact) return count;
  return count < search.key_count && !less(query, search.keys[count]) ? count : -1;
}
// [/order]
