// Random keys and queries. Both lie on a lattice, so that many queries equal a key, and
// its points are far enough apart that 32 bits do not hold them.
#pragma once

#include <string>

#include "stepwise/randomize.hpp"

namespace binary_search {

using stepwise::Index;
using Numbers = stepwise::Matrix<std::int64_t>;

constexpr std::int64_t lattice_start = -(std::int64_t{1} << 40);
constexpr std::int64_t lattice_step = (1 << 24) + 1;

// Each key is a random gap beyond the one before, and a gap may be zero. Clustered keys
// lie in 16 dense clumps, with nearly all the range empty between them.
inline Numbers draw_keys(Numbers keys, bool clustered, stepwise::Random& random) {
  const Index count = keys.size(), clump = stepwise::divide_up(count, 16);
  std::int64_t point = 1;
  for (Index i = 0; i < count; ++i) {
    point += random.uniform(0, clustered ? 1 : 4);
    if (clustered && i % clump == 0) point += random.uniform<Index>(0, Index{1} << 33);
    keys[i] = lattice_start + point * lattice_step;
  }
  return keys;
}

// Each is a random key, or the point of the lattice just below or above it.
inline Numbers draw_near(Numbers queries, const Numbers& keys,
                         stepwise::Random& random) {
  stepwise::randomize<std::int64_t>(queries, random, 0, 3 * keys.size() - 1);
  stepwise::parallel_ranges(queries.size(), 20, [&](Index first, Index end) {
    for (Index i = first; i < end; ++i) {
      queries[i] = keys[queries[i] / 3] + (queries[i] % 3 - 1) * lattice_step;
    }
  });
  return queries;
}

// From below the first key to above the last: random, sorted, all equal, or near keys.
inline Numbers draw_queries(Numbers queries, const Numbers& keys,
                            const std::string& pattern, stepwise::Random& random) {
  if (pattern == "near" && keys.size() > 0)
    return draw_near(std::move(queries), keys, random);
  const std::int64_t last = keys.size() > 0 ? keys[keys.size() - 1] : lattice_start;
  const Index points = (last - lattice_start) / lattice_step + 2;
  const Index count = queries.size();
  stepwise::randomize<std::int64_t>(queries, random, 0, points - 1);
  const bool sorted = pattern == "sorted", equal = pattern == "equal";
  const std::int64_t common = count > 0 ? queries[0] : 0;
  stepwise::parallel_ranges(count, 10, [&](Index first, Index end) {
    for (Index i = first; i < end; ++i) {
      std::int64_t point = equal ? common : queries[i];
      // The i-th of `count` equal shares of the range.
      if (sorted) point = static_cast<Index>((__int128_t{i} * points + point) / count);
      queries[i] = lattice_start + point * lattice_step;
    }
  });
  return queries;
}

}  // namespace binary_search
