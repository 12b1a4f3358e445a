// The orders in which drawn indices visit an array. Any index of the list can be worked
// out from its position alone, so long lists are drawn in parallel.
#pragma once

#include "stepwise/question.hpp"

namespace indexed_copy {

using namespace stepwise;

// A random permutation of [0, size). Each round disturbs one half of the bits by a hash
// of the other, which can be undone, so no two positions get the same index.
class Shuffle {
 public:
  Shuffle(Index size, std::uint64_t key) : size_(size), key_(key) {
    while (Index{1} << 2 * half_bits_ < size) ++half_bits_;
  }

  Index operator()(Index position) const {
    const Index mask = (Index{1} << half_bits_) - 1;
    do {
      for (int round = 0; round < 4; ++round) {
        const Index low = position & mask;
        const Index hash = Random(key_ + 4 * low + round).bits() & mask;
        position = low << half_bits_ | ((position >> half_bits_) ^ hash);
      }
    } while (position >= size_);
    return position;
  }

 private:
  Index size_;
  std::uint64_t key_;
  int half_bits_ = 0;
};

// 0, stride, 2 * stride ... to the end, then 1, stride + 1 ..., and so on.
inline Index strided(Index position, Index size, Index stride) {
  const Index steps = size / stride;
  const Index long_passes = size % stride;  // which make one step more
  const Index rest = position - long_passes * (steps + 1);
  if (rest < 0) return position % (steps + 1) * stride + position / (steps + 1);
  return rest % steps * stride + long_passes + rest / steps;
}

inline std::string pattern_of(const Case& spec) {
  return spec.text("pattern", spec.has("stride") ? "strided" : "random");
}

// The list that --pattern, --stride and --count ask for, into `size` elements.
template <class I>
Matrix<I> draw_indices(Index size, Random& random, const Case& spec) {
  const std::string pattern = pattern_of(spec);
  const Index count = spec.whole("count", 0, size);
  const Index stride = spec.whole("stride", 1, pattern == "strided" ? 32 : 1);
  if (spec.has("stride") && pattern != "strided") {
    throw InputError("--stride goes with --pattern strided, not with " + pattern);
  }
  if (count > size && (size == 0 || pattern != "repeated")) {
    throw InputError("--count is " + std::to_string(count) + ", but there are only " +
                     std::to_string(size) + " different indices" +
                     (size == 0 ? "" : "; --pattern repeated lets them repeat"));
  }
  auto indices = spec.list<I>(count);
  if (pattern == "repeated") {
    randomize<I>(indices, random, 0, size - 1);
    return indices;
  }
  const Shuffle shuffle(size, random.bits());
  const bool shuffled = pattern == "random";
  parallel_for(count, 20, [&](Index i) {
    indices[i] = static_cast<I>(shuffled ? shuffle(i) : strided(i, size, stride));
  });
  return indices;
}

}  // namespace indexed_copy
