// Words that the checker and a plain run share.
#pragma once

#include <string>

#include "scheduler/block.hpp"

namespace stepwise_cpu {

// "5", or "(5, 1)": no more coordinates than the launch uses.
inline std::string position_name(std::uint64_t number, dim3 extent) {
  const uint3 at = position(number, extent);
  if (extent.y == 1 && extent.z == 1) return std::to_string(at.x);
  return "(" + std::to_string(at.x) + ", " + std::to_string(at.y) +
         (extent.z == 1 ? "" : ", " + std::to_string(at.z)) + ")";
}

inline std::string thread_name(const Order& launch, std::uint64_t block,
                               unsigned thread) {
  return "thread " + position_name(thread, launch.block) + " of block " +
         position_name(block, launch.grid);
}

inline std::string thread_name(const Thread& thread) {
  return thread_name(thread.block->launch, thread.block->number, thread.number);
}

inline std::string dynamic_shared_mistake(const Allocation& shared) {
  return "The launch's third argument gives extern __shared__ its size in bytes, and "
         "here "
         "that is " +
         std::to_string(shared.bytes);
}

constexpr const char* where_to_look =
    "  To find the line, compile with --check, or use make check.";

}  // namespace stepwise_cpu
