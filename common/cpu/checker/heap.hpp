// The sizes of the blocks that the host has from malloc and new.
#pragma once

#include "runtime/arena.hpp"

namespace stepwise_cpu {

// From here to the end of its block, or -1 if it is in none.
std::size_t room_in_heap(Address address);

}  // namespace stepwise_cpu
