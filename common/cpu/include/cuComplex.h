// Complex numbers as C would have them: x is the real part, and y the imaginary one.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#include <math.h>

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

// A quotient first scales both numbers down, so that the squares cannot overflow.
// clang-format off
#define STEPWISE_COMPLEX(Z, T, f)                                                     \
  __host__ __device__ inline Z make_##Z(T x, T y) { return {x, y}; }                  \
  __host__ __device__ inline T cuCreal##f(Z a) { return a.x; }                        \
  __host__ __device__ inline T cuCimag##f(Z a) { return a.y; }                        \
  __host__ __device__ inline T cuCabs##f(Z a) { return hypot##f(a.x, a.y); }          \
  __host__ __device__ inline Z cuConj##f(Z a) { return {a.x, -a.y}; }                 \
  __host__ __device__ inline Z cuCadd##f(Z a, Z b) { return {a.x + b.x, a.y + b.y}; } \
  __host__ __device__ inline Z cuCsub##f(Z a, Z b) { return {a.x - b.x, a.y - b.y}; } \
  __host__ __device__ inline Z cuCmul##f(Z a, Z b) {                                  \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                            \
  }                                                                                   \
  __host__ __device__ inline Z cuCfma##f(Z a, Z b, Z c) {                             \
    return cuCadd##f(cuCmul##f(a, b), c);                                             \
  }                                                                                   \
  __host__ __device__ inline Z cuCdiv##f(Z a, Z b) {                                  \
    const T scale = fabs##f(b.x) + fabs##f(b.y);                                      \
    const Z unit{b.x / scale, -b.y / scale};                                          \
    const Z product = cuCmul##f({a.x / scale, a.y / scale}, unit);                    \
    const T square = unit.x * unit.x + unit.y * unit.y;                               \
    return {product.x / square, product.y / square};                                  \
  }
// clang-format on
STEPWISE_COMPLEX(cuFloatComplex, float, f)
STEPWISE_COMPLEX(cuDoubleComplex, double, )
#undef STEPWISE_COMPLEX

__host__ __device__ inline cuComplex make_cuComplex(float x, float y) { return {x, y}; }
__host__ __device__ inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return {a.x, a.y};
}
__host__ __device__ inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_cuComplex(a.x, a.y);
}
