// An operand between two bands of poison. A kernel that reads past either end gets
// NaN, and one that writes there leaves a mark.
#pragma once

#include <cstddef>
#include <memory>

#include "stepwise/host/roles.hpp"

namespace stepwise {

class GuardedMemory {
 public:
  // The data starts `offset` bytes past an aligned address. The checker uses the name.
  GuardedMemory(const char* name, Role role, Place place, Index bytes, Index offset,
                bool guards);

  std::byte* data() { return memory_.get() + before_; }

  // Gives the operand its contents: an output gets poison.
  void fill(const void* host);

  // After a call: fetches a result, or compares an input, and notes any harm.
  void collect(void* host, Index position, Harm& harm);

 private:
  void poison(std::byte* start, Index bytes);
  void copy(void* to, const void* from, Index bytes, bool outwards) const;
  bool holds(const std::byte* start, const void* host, Index bytes) const;

  Role role_;
  Place place_;
  Index bytes_, before_, after_;
  std::shared_ptr<std::byte> memory_;
};

}  // namespace stepwise
