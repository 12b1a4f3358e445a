// One of cuRAND's generators, as the host holds it.
#pragma once

#include <curand_kernel.h>

#include <memory>
#include <string>
#include <vector>

#include "runtime/arena.hpp"

struct curandGenerator_st {
  bool on_host = false;
  int sobol_bits = 0;  // 32 or 64, or 0 for XORWOW
  cudaStream_t stream = nullptr;
  unsigned long long seed = 0;
  unsigned long long offset = 0;  // grows as values are drawn
  unsigned dimensions = 1;

  // Made when first needed, and shared with the work that has yet to run.
  std::shared_ptr<std::vector<curandState>> states;
};

namespace stepwise_cpu::rng {

// Complains, and returns the status.
curandStatus_t refuse(curandStatus_t status, Address caller, const std::string& what);

curandStatus_t validate(curandGenerator_t generator, Address caller);

}  // namespace stepwise_cpu::rng
