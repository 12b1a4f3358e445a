// Tells the profiler how much arithmetic a kernel does. The host's unoptimised code has
// an instruction for each operator in the source, and by then the types are known.
#pragma once

#include <string>

namespace stepwise_cpu {

// Assembly code for x86-64 or Arm, in which each basic block that calls the coverage
// hook then reports its operations; see hooks/operations.hpp.
std::string with_operations(const std::string& assembly);

}  // namespace stepwise_cpu
