// Spreads the host's own long loops (drawing and verifying) over its cores.
#pragma once

#include <algorithm>
#include <functional>
#include <future>
#include <thread>
#include <vector>

#include "stepwise/index.hpp"

namespace stepwise {

// Calls body(first, last) on disjoint ranges that together cover [0, count). `cost` is
// roughly the operations per item; little work stays on the calling thread.
inline void parallel_ranges(Index count, Index cost,
                            const std::function<void(Index, Index)>& body) {
  constexpr Index worth_a_thread = 1 << 20;
  // Asked once, because the answer comes from a file.
  static const Index cores = std::max(1U, std::thread::hardware_concurrency());
  const Index share = std::max(divide_up(count, cores),
                               divide_up(worth_a_thread, std::max<Index>(cost, 1)));
  std::vector<std::future<void>> others;
  for (Index first = share; first < count; first += share) {
    others.push_back(
        std::async(std::launch::async, body, first, std::min(first + share, count)));
  }
  body(0, std::min(share, count));
  for (auto& other : others) other.get();
}

// Calls body(i) for each i in [0, count).
template <class Body>
void parallel_for(Index count, Index cost, Body body) {
  parallel_ranges(count, cost, [&](Index first, Index last) {
    for (Index i = first; i < last; ++i) body(i);
  });
}

}  // namespace stepwise
