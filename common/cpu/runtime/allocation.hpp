// For the parts of the runtime that need device memory of their own.
#pragma once

#include "runtime/arena.hpp"
#include "stepwise_cpu/errors.h"

namespace stepwise_cpu {

cudaError_t allocate(void** pointer, std::size_t bytes, Space space, Address caller);

// Frees everything, and gives the variables their first values again.
void reset_memory(Address caller);

// Pads each row, and sets `pitch` to its new length.
cudaError_t allocate_pitched(void** pointer, std::size_t& pitch, std::size_t row_bytes,
                             std::size_t rows, std::size_t slices, Address caller);

}  // namespace stepwise_cpu
