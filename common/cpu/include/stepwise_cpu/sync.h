// Barriers, fences, and the functions that the lanes of a warp call together.
#pragma once

#include "stepwise_cpu/qualifiers.h"

__device__ void __syncthreads();
__device__ int __syncthreads_count(int predicate);
__device__ int __syncthreads_and(int predicate);
__device__ int __syncthreads_or(int predicate);

__device__ void __threadfence_block();
__device__ void __threadfence();
__device__ void __threadfence_system();
__device__ void __nanosleep(unsigned nanoseconds);
__device__ long long clock64();  // in nanoseconds
[[noreturn]] __device__ void __trap();

__device__ void __syncwarp(unsigned mask = 0xffffffff);
__device__ unsigned __activemask();
__device__ unsigned __ballot_sync(unsigned mask, int predicate);
__device__ int __all_sync(unsigned mask, int predicate);
__device__ int __any_sync(unsigned mask, int predicate);

// clang-format off
#define STEPWISE_LANE_TYPES(X) \
  X(int) X(unsigned) X(long) X(unsigned long) X(long long) X(unsigned long long) \
  X(float) X(double)
// clang-format on

#define STEPWISE_DECLARE(T)                                                            \
  __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32);          \
  __device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32); \
  __device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta,                \
                                int width = 32);                                       \
  __device__ T __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32);      \
  __device__ unsigned __match_any_sync(unsigned mask, T value);                        \
  __device__ unsigned __match_all_sync(unsigned mask, T value, int* all_equal);
STEPWISE_LANE_TYPES(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE

// X(function, type, how `a` and `b` combine)
#define STEPWISE_LANE_REDUCTIONS(X)             \
  X(__reduce_add_sync, int, 0U + a + b)         \
  X(__reduce_min_sync, int, a < b ? a : b)      \
  X(__reduce_max_sync, int, a > b ? a : b)      \
  X(__reduce_add_sync, unsigned, a + b)         \
  X(__reduce_min_sync, unsigned, a < b ? a : b) \
  X(__reduce_max_sync, unsigned, a > b ? a : b) \
  X(__reduce_and_sync, unsigned, (a & b))       \
  X(__reduce_or_sync, unsigned, a | b)          \
  X(__reduce_xor_sync, unsigned, a ^ b)

#define STEPWISE_DECLARE(function, T, combine) \
  STEPWISE_SM_80 __device__ T function(unsigned mask, T value);
STEPWISE_LANE_REDUCTIONS(STEPWISE_DECLARE)
#undef STEPWISE_DECLARE
