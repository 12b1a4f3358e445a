// The observer of a program that was built with --check.
#include "checker/checker.hpp"

namespace stepwise_cpu {

Observer& observer() {
  static Observer& instance = make_checker(/*lockstep=*/false);
  return instance;
}

}  // namespace stepwise_cpu
