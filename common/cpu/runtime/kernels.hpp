// What is known of each kernel before it runs.
#pragma once

#include <set>
#include <string>

#include "stepwise_cpu/kernel.h"

namespace stepwise_cpu {

struct KernelFacts {
  const void* function;
  const Kernel* kernel;
  std::size_t static_bytes;  // of shared memory
  std::size_t most_dynamic_bytes;
  std::size_t launches = 0;
  std::set<std::size_t> rehearsed = {};  // see scheduler/host_pointers.hpp
};

KernelFacts& facts_of(const Kernel& kernel);

// What to tell a program that wants more shared memory than this card has.
std::string advice_on_shared_memory(std::size_t bytes);

}  // namespace stepwise_cpu
