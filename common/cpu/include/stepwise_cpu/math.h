// What device code has beyond <math.h>. The fast intrinsics are computed in full
// precision, so they agree with a GPU only to within its error bounds.
#pragma once

#include <math.h>

#include <type_traits>

#include "stepwise_cpu/qualifiers.h"
#include "stepwise_cpu/rounding.h"
#include "stepwise_cpu/vectors.h"

// X(first type, second type): the pairs that min and max take.
// clang-format off
#define STEPWISE_PAIRS_OF(X, A, B) X(A, A) X(A, B) X(B, A) X(B, B)
#define STEPWISE_PAIRS(X)                                                         \
  STEPWISE_PAIRS_OF(X, int, unsigned) STEPWISE_PAIRS_OF(X, long, unsigned long)   \
  STEPWISE_PAIRS_OF(X, long long, unsigned long long)                             \
  STEPWISE_PAIRS_OF(X, float, double)
// clang-format on

#define STEPWISE_DECLARE(A, B)                                \
  __host__ __device__ std::common_type_t<A, B> min(A a, B b); \
  __host__ __device__ std::common_type_t<A, B> max(A a, B b);
STEPWISE_PAIRS(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE

// X(function, type, which of the two above it is)
#define STEPWISE_NAMED_EXTREMES(X)   \
  X(umin, unsigned, min)             \
  X(umax, unsigned, max)             \
  X(llmin, long long, min)           \
  X(llmax, long long, max)           \
  X(ullmin, unsigned long long, min) \
  X(ullmax, unsigned long long, max)

#define STEPWISE_DECLARE(function, T, which) __host__ __device__ T function(T a, T b);
STEPWISE_NAMED_EXTREMES(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE

// X(result, function, parameters, value)
#define STEPWISE_INTRINSICS(X)                                                         \
  X(int, __popc, (unsigned x), __builtin_popcount(x))                                  \
  X(int, __popcll, (unsigned long long x), __builtin_popcountll(x))                    \
  X(int, __ffs, (int x), __builtin_ffs(x))                                             \
  X(int, __ffsll, (long long x), __builtin_ffsll(x))                                   \
  X(int, __clz, (int x), x == 0 ? 32 : __builtin_clz(x))                               \
  X(int, __clzll, (long long x), x == 0 ? 64 : __builtin_clzll(x))                     \
  X(unsigned, __brev, (unsigned x), reversed(x) >> 32)                                 \
  X(unsigned long long, __brevll, (unsigned long long x), reversed(x))                 \
  X(unsigned, __byte_perm, (unsigned x, unsigned y, unsigned s), permuted(x, y, s))    \
  X(unsigned, __funnelshift_l, (unsigned low, unsigned high, unsigned shift),          \
    joined(low, high) << shift % 32 >> 32)                                             \
  X(unsigned, __funnelshift_r, (unsigned low, unsigned high, unsigned shift),          \
    joined(low, high) >> shift % 32)                                                   \
  X(unsigned, __funnelshift_lc, (unsigned low, unsigned high, unsigned shift),         \
    joined(low, high) << min(shift, 32U) >> 32)                                        \
  X(unsigned, __funnelshift_rc, (unsigned low, unsigned high, unsigned shift),         \
    joined(low, high) >> min(shift, 32U))                                              \
  X(unsigned, __fns, (unsigned mask, unsigned base, int offset),                       \
    nth_set_bit(mask, base, offset))                                                   \
  X(unsigned, __sad, (int x, int y, unsigned z), llabs(0LL + x - y) + z)               \
  X(unsigned, __usad, (unsigned x, unsigned y, unsigned z), llabs(0LL + x - y) + z)    \
  X(int, __hadd, (int x, int y), (0LL + x + y) >> 1)                                   \
  X(int, __rhadd, (int x, int y), (1LL + x + y) >> 1)                                  \
  X(unsigned, __uhadd, (unsigned x, unsigned y), (0LL + x + y) >> 1)                   \
  X(unsigned, __urhadd, (unsigned x, unsigned y), (1LL + x + y) >> 1)                  \
  X(int, __dp4a, (int x, int y, int z),                                                \
    dot(same_bits<char4>(x), same_bits<char4>(y)) + z)                                 \
  X(unsigned, __dp4a, (unsigned x, unsigned y, unsigned z),                            \
    dot(same_bits<uchar4>(x), same_bits<uchar4>(y)) + z)                               \
  X(int, __dp4a, (char4 x, char4 y, int z), dot(x, y) + z)                             \
  X(unsigned, __dp4a, (uchar4 x, uchar4 y, unsigned z), dot(x, y) + z)                 \
  X(int, __mul24, (int x, int y), low_24_bits(x) * low_24_bits(y))                     \
  X(unsigned, __umul24, (unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))     \
  X(int, __mulhi, (int x, int y), 1LL * x * y >> 32)                                   \
  X(unsigned, __umulhi, (unsigned x, unsigned y), 1ULL * x * y >> 32)                  \
  X(long long, __mul64hi, (long long x, long long y), __int128_t{x} * y >> 64)         \
  X(unsigned long long, __umul64hi, (unsigned long long x, unsigned long long y),      \
    __uint128_t{x} * y >> 64)                                                          \
  X(int, __float_as_int, (float x), same_bits<int>(x))                                 \
  X(unsigned, __float_as_uint, (float x), same_bits<unsigned>(x))                      \
  X(float, __int_as_float, (int x), same_bits<float>(x))                               \
  X(float, __uint_as_float, (unsigned x), same_bits<float>(x))                         \
  X(long long, __double_as_longlong, (double x), same_bits<long long>(x))              \
  X(double, __longlong_as_double, (long long x), same_bits<double>(x))                 \
  X(int, __double2hiint, (double x), same_bits<long long>(x) >> 32)                    \
  X(int, __double2loint, (double x), same_bits<long long>(x))                          \
  X(double, __hiloint2double, (int high, int low),                                     \
    same_bits<double>(joined(low, high)))                                              \
  X(double, __int2double_rn, (int x), x)                                               \
  X(double, __uint2double_rn, (unsigned x), x)                                         \
  X(float, __frsqrt_rn, (float x), rsqrtf(x))                                          \
  X(float, __fdividef, (float x, float y), x / y)                                      \
  X(float, fdividef, (float x, float y), x / y)                                        \
  X(float, __saturatef, (float x), fminf(fmaxf(x, 0), 1))                              \
  X(double, rhypot, (double x, double y), 1 / hypot(x, y))                             \
  X(float, rhypotf, (float x, float y), rhypot(x, y))                                  \
  X(double, norm3d, (double x, double y, double z), norm4d(x, y, z, 0))                \
  X(float, norm3df, (float x, float y, float z), norm3d(x, y, z))                      \
  X(double, rnorm3d, (double x, double y, double z), 1 / norm3d(x, y, z))              \
  X(float, rnorm3df, (float x, float y, float z), rnorm3d(x, y, z))                    \
  X(double, norm4d, (double x, double y, double z, double w),                          \
    hypot(hypot(x, y), hypot(z, w)))                                                   \
  X(float, norm4df, (float x, float y, float z, float w), norm4d(x, y, z, w))          \
  X(double, rnorm4d, (double x, double y, double z, double w), 1 / norm4d(x, y, z, w)) \
  X(float, rnorm4df, (float x, float y, float z, float w), rnorm4d(x, y, z, w))

#define STEPWISE_DECLARE(Result, function, parameters, value) \
  __device__ Result function parameters;
STEPWISE_INTRINSICS(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE

// The C library declares __sinf and its kin for itself, so ours have other names.
#define __sinf(x) __fast_sinf(x)
#define __cosf(x) __fast_cosf(x)
#define __tanf(x) __fast_tanf(x)
#define __tanhf(x) __fast_tanhf(x)
#define __expf(x) __fast_expf(x)
#define __exp10f(x) __fast_exp10f(x)
#define __logf(x) __fast_logf(x)
#define __log2f(x) __fast_log2f(x)
#define __log10f(x) __fast_log10f(x)
#define __powf(x, y) __fast_powf(x, y)
#define __sincosf(x, sine, cosine) __fast_sincosf(x, sine, cosine)

__device__ inline float __fast_sinf(float x) { return sinf(x); }
__device__ inline float __fast_cosf(float x) { return cosf(x); }
__device__ inline float __fast_tanf(float x) { return tanf(x); }
__device__ inline float __fast_tanhf(float x) { return tanhf(x); }
__device__ inline float __fast_expf(float x) { return expf(x); }
__device__ inline float __fast_exp10f(float x) { return exp10f(x); }
__device__ inline float __fast_logf(float x) { return logf(x); }
__device__ inline float __fast_log2f(float x) { return log2f(x); }
__device__ inline float __fast_log10f(float x) { return log10f(x); }
__device__ inline float __fast_powf(float x, float y) { return powf(x, y); }
__device__ inline void __fast_sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}

// Newer C libraries have some of these, so they are declared as C declares them.
// clang-format off
#define STEPWISE_SPECIAL_FUNCTIONS(X)                                            \
  X(rsqrt) X(rcbrt) X(sinpi) X(cospi) X(erfinv) X(erfcinv) X(erfcx) X(normcdf)   \
  X(normcdfinv)
// clang-format on

#define STEPWISE_DECLARE(function)                                    \
  extern "C" __host__ __device__ double function(double x) noexcept;  \
  extern "C" __host__ __device__ float function##f(float x) noexcept; \
  __host__ __device__ inline float function(float x) noexcept { return function##f(x); }
STEPWISE_SPECIAL_FUNCTIONS(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE

// Inline, so that the checker sees the stores.
#define STEPWISE_DEFINE(function, T)                                  \
  __host__ __device__ inline void function(T x, T* sine, T* cosine) { \
    *sine = sinpi(x);                                                 \
    *cosine = cospi(x);                                               \
  }
STEPWISE_DEFINE(sincospi, double)
STEPWISE_DEFINE(sincospi, float)
STEPWISE_DEFINE(sincospif, float)
#undef STEPWISE_DEFINE
