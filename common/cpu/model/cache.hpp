// A rough cache: lines of 128 bytes, of which only some sectors may be present.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

class Cache {
 public:
  // `present` and `dirty` have a bit for each sector.
  struct Line {
    std::uint64_t number : 56, present : 4, dirty : 4;
  };

  explicit Cache(double bytes)
      : sets_(std::max<std::size_t>(static_cast<std::size_t>(bytes) / 128 / ways, 1)) {}

  // The line, now the most recently used of its set. If it was not there, it is empty,
  // and `evicted` is the line whose place it took.
  Line& find(Address number, Line& evicted) {
    auto& set = sets_[(number * 0x9e3779b97f4a7c15 >> 32) * sets_.size() >> 32];
    auto* line = std::find_if(set.begin(), set.end() - 1,
                              [&](const Line& one) { return one.number == number; });
    Line found = *line;
    evicted = {};
    if (found.number != number) {
      evicted = found;
      found = {number, 0, 0};
    }
    std::copy_backward(set.begin(), line, line + 1);
    return set[0] = found;
  }

 private:
  static constexpr std::size_t ways = 16;
  std::vector<std::array<Line, ways>> sets_;
};

}  // namespace stepwise_cpu
