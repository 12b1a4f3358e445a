// How NVIDIA's hardware serves the addresses that a warp asks for together.
#pragma once

#include <array>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

struct Request {
  unsigned lanes = 0;
  std::size_t bytes = 0;  // for each lane: 1, 2, 4, 8 or 16, and aligned
  std::array<Address, 32> addresses{};
};

// Global memory comes in aligned pieces of 32 bytes.
unsigned sectors(const Request& request);

// The passes through shared memory that such a request takes at best, and those beyond.
unsigned fewest_passes(const Request& request, bool is_load);
unsigned bank_conflicts(const Request& request, bool is_load);

}  // namespace stepwise_cpu
