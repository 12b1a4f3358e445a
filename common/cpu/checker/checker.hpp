// Finds races, bad accesses and barriers that not all threads reach.
#pragma once

#include "runtime/observer.hpp"

namespace stepwise_cpu {

// A new checker. With `lockstep` it works beside a profiler, and hides no read from it.
Observer& make_checker(bool lockstep);

}  // namespace stepwise_cpu
