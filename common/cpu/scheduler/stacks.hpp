// Stacks for fibers, each above a guard that faults. They are kept for reuse.
#pragma once

#include <cstddef>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

class Stack {
 public:
  static Stack take();
  void give_back();

  // Hands this host thread's spare stacks to the others.
  static void share_spares();

  char* top() const { return top_; }
  static constexpr std::size_t size() { return std::size_t{256} << 10; }
  bool contains(Address address) const { return address_of(top_) - address <= size(); }

 private:
  char* top_ = nullptr;
};

}  // namespace stepwise_cpu
