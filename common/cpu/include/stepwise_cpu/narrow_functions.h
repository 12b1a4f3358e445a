// The functions of a 16-bit float and its pair that have one name for both types.
// cuda_fp16.h and cuda_bf16.h each include this, having said what STEPWISE_ONE and
// STEPWISE_TWO are. They are no templates, because CUDA's convert their arguments.
#pragma GCC system_header

// A double holds enough digits that computing in it and rounding again does no harm.
#define STEPWISE_BINARY(function, of_pairs, value)                          \
  STEPWISE_ANYWHERE STEPWISE_ONE function(STEPWISE_ONE a, STEPWISE_ONE b) { \
    const double x = a, y = b;                                              \
    return value;                                                           \
  }                                                                         \
  STEPWISE_ANYWHERE STEPWISE_TWO of_pairs(STEPWISE_TWO a, STEPWISE_TWO b) { \
    return {function(a.x, b.x), function(a.y, b.y)};                        \
  }

#define STEPWISE_ARITHMETIC(function, op)                \
  STEPWISE_BINARY(function, function##2, x op y)         \
  STEPWISE_BINARY(function##_rn, function##2_rn, x op y) \
  STEPWISE_BINARY(function##_sat, function##2_sat, stepwise_cpu::within_unit(x op y))
STEPWISE_ARITHMETIC(__hadd, +)
STEPWISE_ARITHMETIC(__hsub, -)
STEPWISE_ARITHMETIC(__hmul, *)
STEPWISE_BINARY(__hdiv, __h2div, x / y)
STEPWISE_BINARY(__hmin, __hmin2, stepwise_cpu::least(x, y))
STEPWISE_BINARY(__hmax, __hmax2, -stepwise_cpu::least(-x, -y))
STEPWISE_BINARY(__hmin_nan, __hmin2_nan,
                __builtin_isunordered(x, y) ? x + y : stepwise_cpu::least(x, y))
STEPWISE_BINARY(__hmax_nan, __hmax2_nan,
                __builtin_isunordered(x, y) ? x + y : -stepwise_cpu::least(-x, -y))

#define STEPWISE_FUSED(suffix, value)                                   \
  STEPWISE_FUSED_NEEDS STEPWISE_ON_DEVICE STEPWISE_ONE __hfma##suffix(  \
      STEPWISE_ONE a, STEPWISE_ONE b, STEPWISE_ONE c) {                 \
    const double x = stepwise_cpu::fused_to_narrow(a, b, c);            \
    return value;                                                       \
  }                                                                     \
  STEPWISE_FUSED_NEEDS STEPWISE_ON_DEVICE STEPWISE_TWO __hfma2##suffix( \
      STEPWISE_TWO a, STEPWISE_TWO b, STEPWISE_TWO c) {                 \
    const auto finish = [] __device__(double x) { return value; };      \
    return {finish(stepwise_cpu::fused_to_narrow(a.x, b.x, c.x)),       \
            finish(stepwise_cpu::fused_to_narrow(a.y, b.y, c.y))};      \
  }
STEPWISE_FUSED(, x)
STEPWISE_FUSED(_sat, stepwise_cpu::within_unit(x))
STEPWISE_FUSED(_relu, x <= 0 ? 0 : x)

#define STEPWISE_UNARY(WHERE, function, of_pairs, value) \
  WHERE STEPWISE_ONE function(STEPWISE_ONE a) {          \
    const double x = a;                                  \
    return value;                                        \
  }                                                      \
  WHERE STEPWISE_TWO of_pairs(STEPWISE_TWO a) { return {function(a.x), function(a.y)}; }
STEPWISE_UNARY(STEPWISE_ANYWHERE, __hneg, __hneg2, -x)
STEPWISE_UNARY(STEPWISE_ANYWHERE, __habs, __habs2, __builtin_fabs(x))

#define STEPWISE_MATH(name, value) \
  STEPWISE_UNARY(STEPWISE_ON_DEVICE, h##name, h2##name, value)
STEPWISE_MATH(trunc, __builtin_trunc(x))
STEPWISE_MATH(floor, __builtin_floor(x))
STEPWISE_MATH(ceil, __builtin_ceil(x))
STEPWISE_MATH(rint, __builtin_rint(x))
STEPWISE_MATH(rcp, 1 / x)
STEPWISE_MATH(sqrt, __builtin_sqrt(x))
STEPWISE_MATH(rsqrt, 1 / __builtin_sqrt(x))
STEPWISE_MATH(exp, __builtin_exp(x))
STEPWISE_MATH(exp2, __builtin_exp2(x))
STEPWISE_MATH(exp10, __builtin_pow(10, x))
STEPWISE_MATH(log, __builtin_log(x))
STEPWISE_MATH(log2, __builtin_log2(x))
STEPWISE_MATH(log10, __builtin_log10(x))
STEPWISE_MATH(sin, __builtin_sin(x))
STEPWISE_MATH(cos, __builtin_cos(x))
STEPWISE_MATH(tanh, __builtin_tanh(x))
STEPWISE_MATH(tanh_approx, __builtin_tanh(x))

// Pairs compare to 1.0 or 0.0 in each half, to a mask, or to whether both halves agree.
#define STEPWISE_COMPARISON(name, test)                                          \
  STEPWISE_ANYWHERE bool __h##name(STEPWISE_ONE a, STEPWISE_ONE b) {             \
    const float x = a, y = b;                                                    \
    return test;                                                                 \
  }                                                                              \
  STEPWISE_ANYWHERE STEPWISE_TWO __h##name##2(STEPWISE_TWO a, STEPWISE_TWO b) {  \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                           \
  }                                                                              \
  STEPWISE_ANYWHERE unsigned __h##name##2_mask(STEPWISE_TWO a, STEPWISE_TWO b) { \
    return 0xffffU * __h##name(a.x, b.x) | 0xffff0000U * __h##name(a.y, b.y);    \
  }                                                                              \
  STEPWISE_ANYWHERE bool __hb##name##2(STEPWISE_TWO a, STEPWISE_TWO b) {         \
    return __h##name##2_mask(a, b) == ~0U;                                       \
  }

// With a NaN, the form that ends in u ("unordered") is true and the other false.
#define STEPWISE_COMPARISONS(name, op, as_operator)                    \
  STEPWISE_COMPARISON(name, !__builtin_isunordered(x, y) && x op y)    \
  STEPWISE_COMPARISON(name##u, __builtin_isunordered(x, y) || x op y)  \
  STEPWISE_ANYWHERE bool operator op(STEPWISE_ONE a, STEPWISE_ONE b) { \
    return __h##as_operator(a, b);                                     \
  }                                                                    \
  STEPWISE_ANYWHERE bool operator op(STEPWISE_TWO a, STEPWISE_TWO b) { \
    return __hb##as_operator##2(a, b);                                 \
  }
STEPWISE_COMPARISONS(eq, ==, eq)
STEPWISE_COMPARISONS(ne, !=, neu)
STEPWISE_COMPARISONS(lt, <, lt)
STEPWISE_COMPARISONS(le, <=, le)
STEPWISE_COMPARISONS(gt, >, gt)
STEPWISE_COMPARISONS(ge, >=, ge)

STEPWISE_ANYWHERE bool __hisnan(STEPWISE_ONE a) { return __hneu(a, a); }
STEPWISE_ANYWHERE STEPWISE_TWO __hisnan2(STEPWISE_TWO a) { return __hneu2(a, a); }
STEPWISE_ANYWHERE int __hisinf(STEPWISE_ONE a) {
  const float x = a;
  return __builtin_isinf(x) ? (x < 0 ? -1 : 1) : 0;
}

#define STEPWISE_OPERATOR(T, op, function)                             \
  STEPWISE_ANYWHERE T operator op(T a, T b) { return function(a, b); } \
  STEPWISE_ANYWHERE T& operator op##=(T & a, T b) { return a = function(a, b); }
#define STEPWISE_STEP(T, op, change)                           \
  STEPWISE_ANYWHERE T& operator op(T & a) { return a change; } \
  STEPWISE_ANYWHERE T operator op(T& a, int) {                 \
    const T old = a;                                           \
    op a;                                                      \
    return old;                                                \
  }
#define STEPWISE_OPERATORS(T, suffix, one)         \
  STEPWISE_OPERATOR(T, +, __hadd##suffix)          \
  STEPWISE_OPERATOR(T, -, __hsub##suffix)          \
  STEPWISE_OPERATOR(T, *, __hmul##suffix)          \
  STEPWISE_OPERATOR(T, /, __h##suffix##div)        \
  STEPWISE_STEP(T, ++, += one)                     \
  STEPWISE_STEP(T, --, -= one)                     \
  STEPWISE_ANYWHERE T operator+(T a) { return a; } \
  STEPWISE_ANYWHERE T operator-(T a) { return __hneg##suffix(a); }
STEPWISE_OPERATORS(STEPWISE_ONE, , 1)
STEPWISE_OPERATORS(STEPWISE_TWO, 2, STEPWISE_TWO(1, 1))

__device__ STEPWISE_ONE atomicAdd(STEPWISE_ONE* address, STEPWISE_ONE value);
__device__ STEPWISE_TWO atomicAdd(STEPWISE_TWO* address, STEPWISE_TWO value);

#define STEPWISE_SHUFFLE(function, Operand)                                   \
  STEPWISE_ON_DEVICE STEPWISE_TWO function(unsigned mask, STEPWISE_TWO a,     \
                                           Operand operand, int width = 32) { \
    const unsigned both =                                                     \
        function(mask, a.x.bits | unsigned{a.y.bits} << 16, operand, width);  \
    a.x.bits = both;                                                          \
    a.y.bits = both >> 16;                                                    \
    return a;                                                                 \
  }                                                                           \
  STEPWISE_ON_DEVICE STEPWISE_ONE function(unsigned mask, STEPWISE_ONE a,     \
                                           Operand operand, int width = 32) { \
    return function(mask, STEPWISE_TWO(a, a), operand, width).x;              \
  }
#ifdef __CUDACC__
STEPWISE_SHUFFLE(__shfl_sync, int)
STEPWISE_SHUFFLE(__shfl_up_sync, unsigned)
STEPWISE_SHUFFLE(__shfl_down_sync, unsigned)
STEPWISE_SHUFFLE(__shfl_xor_sync, int)
#endif

#undef STEPWISE_ONE
#undef STEPWISE_TWO
#undef STEPWISE_FUSED_NEEDS
