// Turns the error codes of CUDA calls into exceptions that name the calling line.
#pragma once

#include <cuda_runtime.h>

namespace stepwise {

// Throws CannotRun if the machine lacks a suitable GPU or driver, else CudaError.
inline void check(cudaError_t error, const char* file = __builtin_FILE(),
                  int line = __builtin_LINE());

// A launch returns nothing; this asks whether the last one was accepted. A fault inside
// the kernel comes later, from the next call that waits for it.
inline void check_launch(const char* file = __builtin_FILE(),
                         int line = __builtin_LINE()) {
  check(cudaGetLastError(), file, line);
}

}  // namespace stepwise

#include "stepwise/gpu/explanations.hpp"
