// What a launcher may do with an argument, and where the argument lies.
#pragma once

#include "stepwise/index.hpp"

namespace stepwise {

enum class Role : Index { number, input, output, update };

inline bool is_writable(Role role) {
  return role == Role::output || role == Role::update;
}

// The last two are the host's memory, which the launcher must copy on its own time.
enum class Place : Index { device, managed, pinned, pageable };

// The positions of arguments that a call has damaged, or -1.
struct Harm {
  Index overrun = -1;  // an array that has been written beyond an end
  Index changed = -1;  // an input that has been written
};

}  // namespace stepwise
