// Shared memory belongs to a host thread, and so to the block that is running on it.
#pragma once

#include <cstddef>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

// Whole pages beyond these bytes fault. A write to the rest of the last page can only
// be found afterwards, and the second function returns the memory if there was one.
void size_dynamic_shared_memory(std::size_t bytes);
const Allocation* overrun_dynamic_shared_memory();

bool is_dynamic_shared(const Allocation& allocation);

}  // namespace stepwise_cpu
