// The runtime's part of cooperative groups and of barriers in memory. Their headers are
// for device code alone, so they are not included here.
#include <cstdio>

#include "scheduler/block.hpp"
#include "stepwise_cpu/sync.h"

namespace stepwise_cpu {

unsigned long long peek(const unsigned long long* word) {
  return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}

void lose_patience() { this_thread().patience = 0; }

}  // namespace stepwise_cpu

namespace cooperative_groups::details {

using namespace stepwise_cpu;

[[noreturn]] void refuse(const char* why) {
  std::fprintf(stderr, "error: %s\n", why);
  __trap();
}

void* tile_memory(std::size_t bytes) {
  thread_local void* const memory = shared_variable("block_tile_memory", bytes);
  return memory;
}

}  // namespace cooperative_groups::details
