// One thread does everything.
#include "lab/lab.hpp"

// How many keys are less than the value.
__device__ Index below(const int* keys, Index end, Index value) {
  Index first = 0;
  while (first < end) {
    const Index middle = (first + end) / 2;
    if (keys[middle] < value) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

__global__ void count(const int* keys, const int* lows, const int* highs, Index* counts,
                      Index key_count, Index queries) {
  for (Index i = 0; i < queries; ++i) {
    const Index end = below(keys, key_count, Index{highs[i]} + 1);
    counts[i] = max(end - below(keys, key_count, lows[i]), Index{0});
  }
}

void launch(const int* keys, const int* lows, const int* highs, Index* counts,
            Index key_count, Index queries, Workspace&) {
  count<<<1, 1>>>(keys, lows, highs, counts, key_count, queries);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
