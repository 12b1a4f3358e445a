// A hook runs before the store that it announces, and so cannot see the value. When two
// stores race, the verdict waits until the next store, by when the value is in memory.
#pragma once

#include <cstring>

#include "checker/diagnosis.hpp"

namespace stepwise_cpu {

class RacingStore {
 public:
  bool is_open() const { return !races_.empty(); }

  void open(const std::byte* place, std::size_t bytes) {
    place_ = place;
    before_.assign(place, place + bytes);
  }

  void add(const Race& race) { races_.push_back(race); }

  void close(Diagnosis& diagnosis) {
    if (!is_open()) return;
    const bool same = std::memcmp(place_, before_.data(), before_.size()) == 0;
    for (const Race& race : races_) {
      if (!same || race.earlier.use() > Use::atomic) diagnosis.race(race, same);
    }
    races_.clear();
  }

 private:
  const std::byte* place_ = nullptr;
  std::vector<std::byte> before_;
  std::vector<Race> races_;
};

}  // namespace stepwise_cpu
