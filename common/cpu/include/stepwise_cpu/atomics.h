// Atomic updates, for the types that CUDA offers. Each returns the old value.
#pragma once

#include "stepwise_cpu/qualifiers.h"
#include "stepwise_cpu/vectors.h"

// X(function, type, the new value in terms of `old` and `value`)
#define STEPWISE_INTEGER_ATOMICS(X, T)       \
  X(atomicAdd, T, 0ULL + old + value)        \
  X(atomicExch, T, value)                    \
  X(atomicMin, T, value < old ? value : old) \
  X(atomicMax, T, value > old ? value : old) \
  X(atomicAnd, T, (old & value))             \
  X(atomicOr, T, old | value)                \
  X(atomicXor, T, old ^ value)

#define STEPWISE_ATOMICS(X)                                         \
  STEPWISE_INTEGER_ATOMICS(X, int)                                  \
  STEPWISE_INTEGER_ATOMICS(X, unsigned)                             \
  STEPWISE_INTEGER_ATOMICS(X, unsigned long long)                   \
  X(atomicMin, long long, value < old ? value : old)                \
  X(atomicMax, long long, value > old ? value : old)                \
  X(atomicAnd, long long, (old & value))                            \
  X(atomicOr, long long, old | value)                               \
  X(atomicXor, long long, old ^ value)                              \
  X(atomicSub, int, 0ULL + old - value)                             \
  X(atomicSub, unsigned, old - value)                               \
  X(atomicInc, unsigned, old >= value ? 0 : old + 1)                \
  X(atomicDec, unsigned, old == 0 || old > value ? value : old - 1) \
  X(atomicAdd, float, old + value)                                  \
  X(atomicAdd, double, old + value)                                 \
  X(atomicExch, float, value)

// Each has two more forms, for the threads of one block and for the host too. Here all
// three are atomic for everyone.
#define STEPWISE_IN_EVERY_SCOPE(X, function, ...) \
  X(function, __VA_ARGS__)                        \
  X(function##_block, __VA_ARGS__) X(function##_system, __VA_ARGS__)

#define STEPWISE_SWAPS(X)                                   \
  STEPWISE_IN_EVERY_SCOPE(X, atomicCAS, int)                \
  STEPWISE_IN_EVERY_SCOPE(X, atomicCAS, unsigned)           \
  STEPWISE_IN_EVERY_SCOPE(X, atomicCAS, unsigned long long) \
  X(atomicCAS, unsigned short)

// These are atomic only element by element.
#define STEPWISE_VECTOR_SUMS(X)                 \
  STEPWISE_IN_EVERY_SCOPE(X, atomicAdd, float2) \
  STEPWISE_IN_EVERY_SCOPE(X, atomicAdd, float4)

#define STEPWISE_DECLARE(function, T) __device__ T function(T* address, T value);
#define STEPWISE_DECLARE_SCOPES(function, T, update) \
  STEPWISE_IN_EVERY_SCOPE(STEPWISE_DECLARE, function, T)
#define STEPWISE_DECLARE_NEW(function, T) STEPWISE_SM_90 STEPWISE_DECLARE(function, T)
STEPWISE_ATOMICS(STEPWISE_DECLARE_SCOPES)
STEPWISE_VECTOR_SUMS(STEPWISE_DECLARE_NEW)
#undef STEPWISE_DECLARE_NEW
#undef STEPWISE_DECLARE_SCOPES
#undef STEPWISE_DECLARE

#define STEPWISE_DECLARE(function, T) \
  __device__ T function(T* address, T expected, T value);
STEPWISE_SWAPS(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE

// Loads and a store with hints for the caches, which change no value.
template <class T>
__device__ T __ldlu(const T* address) {
  return *address;
}
template <class T>
__device__ T __ldcv(const T* address) {
  return *address;
}
template <class T, class Value>
__device__ void __stwt(T* address, Value value) {
  *address = value;
}
