// How the libraries tell of a mistake that a status alone would not explain.
#pragma once

#include <string>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

// A finding under the checker, and otherwise a line on the standard error.
void complain(Address caller, const std::string& what);

// Complains, unless a kernel could use these bytes.
bool require_device_range(const void* pointer, std::size_t bytes,
                          const std::string& name, Address caller);

// For a mistake in a kernel, after which its thread cannot go on.
[[noreturn]] void fault_in_kernel(Address code, const std::string& what);

}  // namespace stepwise_cpu
