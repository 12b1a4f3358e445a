// Shows what an expression gives in each of 256 threads of one block.
#pragma once

#include "show.cuh"

// In the expression, i is the thread, u an arbitrary integer, x a float from -8 to 8.
#define SHOW(T, ...)                                               \
  do {                                                             \
    T* out = managed<T>(256);                                      \
    evaluate<<<1, dim3(16, 16)>>>(                                 \
        out, [] __device__(unsigned i, unsigned u, float x) -> T { \
          (void)i, (void)u, (void)x;                               \
          return __VA_ARGS__;                                      \
        });                                                        \
    show(#__VA_ARGS__, out, 256);                                  \
    cudaFree(out);                                                 \
  } while (false)

// An approximate function need not give the same bits, but must be this close.
__device__ inline bool near(double got, double expected, double tolerance = 1e-5) {
  return fabs(got - expected) <= tolerance * fmax(1.0, fabs(expected));
}
