// The 16-bit floating-point types, which differ only in how they share out their bits.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

#include <type_traits>

#include "stepwise_cpu/qualifiers.h"
#include "stepwise_cpu/saturated.h"

// The operators are global, as CUDA's are. This base lets a template in any namespace
// find them through its arguments.
struct StepwiseGlobalOperators {};

namespace stepwise_cpu {

enum class Rounding { rn, rz, rd, ru };  // to nearest, towards zero, down, up

__host__ __device__ unsigned short narrow(double value, int fraction_bits,
                                          Rounding rounding);
__host__ __device__ float widen(unsigned short bits, int fraction_bits);

// A double that narrows as the exact value would: of a long integer, and of x * y + z.
__host__ __device__ double fit_to_narrow(long double value);
__host__ __device__ double fused_to_narrow(double x, double y, double z);

// What the _sat functions do to their result. NaN becomes 0.
__host__ __device__ inline double within_unit(double x) {
  return x > 1 ? 1 : (x > 0 ? x : 0);
}

// NaN loses to a number, and -0 counts as less than +0.
__host__ __device__ inline double least(double x, double y) {
  return x < y || __builtin_isnan(y) || (x == y && __builtin_signbit(x)) ? x : y;
}

template <int fraction_bits>
struct NarrowBits {
  unsigned short x;
};

template <int fraction_bits>
struct NarrowFloat : StepwiseGlobalOperators {
  unsigned short bits;

  NarrowFloat() = default;
  __host__ __device__ constexpr NarrowFloat(NarrowBits<fraction_bits> raw)
      : bits(raw.x) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  __host__ __device__ STEPWISE_INLINE NarrowFloat(T value,
                                                  Rounding rounding = Rounding::rn)
      : bits(narrow(std::is_integral_v<T> && sizeof(T) == 8
                        ? fit_to_narrow(value)
                        : static_cast<double>(value),
                    fraction_bits, rounding)) {}

  __host__ __device__ STEPWISE_INLINE operator float() const {
    return widen(bits, fraction_bits);
  }
  __host__ __device__ STEPWISE_INLINE operator NarrowBits<fraction_bits>() const {
    return {bits};
  }
};

template <class T>
struct alignas(4) NarrowPair {
  T x, y;

  NarrowPair() = default;
  __host__ __device__ constexpr NarrowPair(T x, T y) : x(x), y(y) {}
};

}  // namespace stepwise_cpu
