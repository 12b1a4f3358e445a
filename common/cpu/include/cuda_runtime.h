// The CPU backend's stand-in for CUDA's header of this name. stepwise-cc includes it in
// every .cu file, and defines __CUDACC__ there.
#pragma once
#pragma GCC system_header

#define STEPWISE_CPU_BACKEND

#include "stepwise_cpu/api.h"
#include "stepwise_cpu/hints.h"

#ifdef __CUDACC__
#include <cassert>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "stepwise_cpu/atomics.h"
#include "stepwise_cpu/kernel.h"
#include "stepwise_cpu/math.h"
#include "stepwise_cpu/sync.h"

// __global__, __device__, __shared__ and their kin are left for the rewriter.
#define __forceinline__ inline
#else
#define __host__
#define __device__
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
