// What kernels print is held until the host next waits for them.
#pragma once

#include "runtime/arena.hpp"

namespace stepwise_cpu {

void flush_device_output();

// The place of the first printf whose text is still held, or 0.
Address unflushed_printf();

}  // namespace stepwise_cpu
