// When each piece of queued work would run on the card.
#pragma once

#include <string>
#include <vector>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

enum class Engine : char { multiprocessors, to_device, to_host };

struct Span {
  std::string what;  // a kernel's name, or "cudaMemcpyAsync"
  Address caller = 0;
  std::size_t stream = 0;  // from 0, in the order of first use
  Engine engine = Engine::multiprocessors;
  std::size_t bytes = 0;  // of a copy
  double start_us = 0, end_us = 0;
};

}  // namespace stepwise_cpu
