// The observer of a program that was built with --profile.
#include "counters/profiler.hpp"

namespace stepwise_cpu {

Observer& observer() {
  static Observer& instance = make_profiler(*new Audience);
  return instance;
}

}  // namespace stepwise_cpu
