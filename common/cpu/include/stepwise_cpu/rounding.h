// Arithmetic and conversions whose names end in how they round: _rn to the nearest,
// _rz towards zero, _rd down and _ru up.
#pragma once

#include "stepwise_cpu/qualifiers.h"

// X(result, function, number of parameters, their type, value)
#define STEPWISE_ROUNDED(X)                       \
  X(float, __fadd, 2, float, x + y)               \
  X(float, __fsub, 2, float, x - y)               \
  X(float, __fmul, 2, float, (x * y))             \
  X(float, __fdiv, 2, float, x / y)               \
  X(float, __fmaf, 3, float, std::fma(x, y, z))   \
  X(float, __frcp, 1, float, 1 / x)               \
  X(float, __fsqrt, 1, float, std::sqrt(x))       \
  X(double, __dadd, 2, double, x + y)             \
  X(double, __dsub, 2, double, x - y)             \
  X(double, __dmul, 2, double, (x * y))           \
  X(double, __ddiv, 2, double, x / y)             \
  X(double, __fma, 3, double, std::fma(x, y, z))  \
  X(double, __drcp, 1, double, 1 / x)             \
  X(double, __dsqrt, 1, double, std::sqrt(x))     \
  X(float, __double2float, 1, double, x)          \
  X(float, __int2float, 1, int, x)                \
  X(float, __uint2float, 1, unsigned, x)          \
  X(float, __ll2float, 1, long long, x)           \
  X(float, __ull2float, 1, unsigned long long, x) \
  X(double, __ll2double, 1, long long, x)         \
  X(double, __ull2double, 1, unsigned long long, x)

#define STEPWISE_TAKES_1(T) (T x)
#define STEPWISE_TAKES_2(T) (T x, T y)
#define STEPWISE_TAKES_3(T) (T x, T y, T z)

// X(result, function, the parameter's type)
#define STEPWISE_TO_INTEGERS_OF(X, T) \
  X(int, __##T##2int, T)              \
  X(unsigned, __##T##2uint, T)        \
  X(long long, __##T##2ll, T)         \
  X(unsigned long long, __##T##2ull, T)
#define STEPWISE_TO_INTEGERS(X) \
  STEPWISE_TO_INTEGERS_OF(X, float) STEPWISE_TO_INTEGERS_OF(X, double)

#define STEPWISE_DECLARE(Result, function, count, T, value)  \
  __device__ Result function##_rn STEPWISE_TAKES_##count(T); \
  __device__ Result function##_rz STEPWISE_TAKES_##count(T); \
  __device__ Result function##_rd STEPWISE_TAKES_##count(T); \
  __device__ Result function##_ru STEPWISE_TAKES_##count(T);
#define STEPWISE_DECLARE_CONVERSION(Result, function, T) \
  STEPWISE_DECLARE(Result, function, 1, T, x)
STEPWISE_ROUNDED(STEPWISE_DECLARE)
STEPWISE_TO_INTEGERS(STEPWISE_DECLARE_CONVERSION)
#undef STEPWISE_DECLARE_CONVERSION
#undef STEPWISE_DECLARE
