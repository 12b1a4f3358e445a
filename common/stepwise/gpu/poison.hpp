// Marks device memory whose contents nothing may rely on.
#pragma once

#include <cstddef>

#include "stepwise/check.hpp"
#include "stepwise/device.hpp"

namespace stepwise {

// All ones: a NaN in every floating-point type, and -1 as an integer.
constexpr unsigned char poison_byte = 0xff;

// The checker must still see the memory as unwritten. It starts as poison there.
inline void poison(void* device_memory, std::size_t bytes) {
  if (under_checker()) return;
  check(cudaMemsetAsync(device_memory, poison_byte, bytes));
}

}  // namespace stepwise
