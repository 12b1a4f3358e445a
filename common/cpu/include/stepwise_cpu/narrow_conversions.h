// The conversions of a 16-bit float and its pair, whose names spell the type.
#pragma once
#pragma GCC system_header

#include "stepwise_cpu/narrow_float.h"

#define STEPWISE_ANYWHERE __host__ __device__ STEPWISE_INLINE
#define STEPWISE_ON_DEVICE __device__ STEPWISE_INLINE

// clang-format off
#define STEPWISE_NARROWINGS(WHERE, function, T, From)                                \
  STEPWISE_ANYWHERE T function##_rn(From x) { return x; }                            \
  WHERE T function##_rz(From x) { return {x, stepwise_cpu::Rounding::rz}; }          \
  WHERE T function##_rd(From x) { return {x, stepwise_cpu::Rounding::rd}; }          \
  WHERE T function##_ru(From x) { return {x, stepwise_cpu::Rounding::ru}; }

#define STEPWISE_TO_INTEGER(WHERE, function, T, Integer, whole)                      \
  WHERE Integer function(T x) {                                                      \
    return stepwise_cpu::saturated<Integer>(__builtin_##whole(x));                   \
  }

#define STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, word, Integer)                  \
  STEPWISE_NARROWINGS(WHERE, __##word##2##name, T, Integer)                          \
  STEPWISE_TO_INTEGER(STEPWISE_ANYWHERE, __##name##2##word##_rz, T, Integer, truncf) \
  STEPWISE_TO_INTEGER(STEPWISE_ON_DEVICE, __##name##2##word##_rn, T, Integer, rintf) \
  STEPWISE_TO_INTEGER(STEPWISE_ON_DEVICE, __##name##2##word##_rd, T, Integer, floorf)\
  STEPWISE_TO_INTEGER(STEPWISE_ON_DEVICE, __##name##2##word##_ru, T, Integer, ceilf)

// WHERE says who may narrow an integer in a chosen direction.
#define STEPWISE_CONVERSIONS(name, T, Pair, WHERE)                                   \
  STEPWISE_NARROWINGS(STEPWISE_ANYWHERE, __float2##name, T, float)                   \
  STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, short, short)                         \
  STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, ushort, unsigned short)               \
  STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, int, int)                             \
  STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, uint, unsigned)                       \
  STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, ll, long long)                        \
  STEPWISE_INTEGER_CONVERSIONS(WHERE, name, T, ull, unsigned long long)              \
  STEPWISE_TO_INTEGER(STEPWISE_ANYWHERE, __##name##2char_rz, T, signed char, truncf) \
  STEPWISE_TO_INTEGER(STEPWISE_ANYWHERE, __##name##2uchar_rz, T, unsigned char,      \
                      truncf)                                                        \
  STEPWISE_ANYWHERE T __float2##name(float x) { return x; }                          \
  STEPWISE_ANYWHERE T __double2##name(double x) { return x; }                        \
  STEPWISE_ANYWHERE float __##name##2float(T x) { return x; }                        \
  STEPWISE_ANYWHERE short __##name##_as_short(T x) { return x.bits; }                \
  STEPWISE_ANYWHERE unsigned short __##name##_as_ushort(T x) { return x.bits; }      \
  STEPWISE_ANYWHERE T __ushort_as_##name(unsigned short x) { return T##_raw{x}; }    \
  STEPWISE_ANYWHERE T __short_as_##name(short x) { return __ushort_as_##name(x); }   \
                                                                                     \
  STEPWISE_ANYWHERE Pair make_##name##2(T x, T y) { return {x, y}; }                 \
  STEPWISE_ANYWHERE Pair __halves2##name##2(T x, T y) { return {x, y}; }             \
  STEPWISE_ANYWHERE Pair __##name##2##name##2(T x) { return {x, x}; }                \
  STEPWISE_ANYWHERE Pair __float2##name##2_rn(float x) { return {x, x}; }            \
  STEPWISE_ANYWHERE Pair __floats2##name##2_rn(float x, float y) { return {x, y}; }  \
  STEPWISE_ANYWHERE Pair __float22##name##2_rn(float2 a) { return {a.x, a.y}; }      \
  STEPWISE_ANYWHERE float2 __##name##22float2(Pair a) { return {a.x, a.y}; }         \
  STEPWISE_ANYWHERE float __low2float(Pair a) { return a.x; }                        \
  STEPWISE_ANYWHERE float __high2float(Pair a) { return a.y; }                       \
  STEPWISE_ANYWHERE T __low2##name(Pair a) { return a.x; }                           \
  STEPWISE_ANYWHERE T __high2##name(Pair a) { return a.y; }                          \
  STEPWISE_ANYWHERE Pair __low2##name##2(Pair a) { return {a.x, a.x}; }              \
  STEPWISE_ANYWHERE Pair __high2##name##2(Pair a) { return {a.y, a.y}; }             \
  STEPWISE_ANYWHERE Pair __lows2##name##2(Pair a, Pair b) { return {a.x, b.x}; }     \
  STEPWISE_ANYWHERE Pair __highs2##name##2(Pair a, Pair b) { return {a.y, b.y}; }    \
  STEPWISE_ANYWHERE Pair __lowhigh2highlow(Pair a) { return {a.y, a.x}; }
// clang-format on
