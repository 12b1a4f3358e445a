// The operation of this chapter: where does each query belong among the sorted keys?
// Sweep: 4096x67108864 1048576x67108864 8388608x67108864 67108864x67108864
// Also: 1048576x16384
// Also: 67108864x67108864 --queries sorted
// Also: 67108864x67108864 --queries equal
// Also: 67108864x67108864 --keys clustered
// Also: 67108864x67108864 --keys clustered --queries near
// Survey: 1000000x1000000 --queries sorted
// Survey: 100x100, 33554432x100000, 1000x10000000, 3000000x3000000
// Survey: 5000000x5000000 --queries sorted, 1000000x16777216 --queries sorted
// Survey: 16777216x16777216 --queries equal, 16777216x16777216 --keys clustered
// Predict: 65536x4096, 4096x2097152, 1048576x1048576, 16777216x1048576
// Rank at: 524288x131072
#pragma once

#include <cstdint>
#include <vector>

#include "stepwise/step.hpp"

// [operation]
// A query's position is the number of keys below it (left), the number not above it
// (right), or the place of the first key that equals it, and -1 if none does (exact).
enum class Mode { left, right, exact };

// Key is std::int64_t or double. The pointers are device pointers.
template <class Key>
struct Search {
  const Key* keys;
  Index key_count;
  const Key* queries;
  Index query_count;
  Index* positions;
  Mode mode;
};
// [/operation]

namespace binary_search {

template <class Key>
using Launcher = void (*)(Search<Key>, Workspace&);

// A slow step may ask for a smaller default size on a GPU.
int run(int argc, char** argv, Launcher<std::int64_t> integers, Launcher<double> reals,
        const std::vector<Index>& gpu_size = {1 << 26, 1 << 26});

}  // namespace binary_search
