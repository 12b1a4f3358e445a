// Half precision (FP16): the type, its pair, and their functions.
#pragma once
#pragma GCC system_header

#include "stepwise_cpu/narrow_conversions.h"

using __half = stepwise_cpu::NarrowFloat<10>;
using __half_raw = stepwise_cpu::NarrowBits<10>;
using __half2 = stepwise_cpu::NarrowPair<__half>;
using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;

STEPWISE_CONVERSIONS(half, __half, __half2, STEPWISE_ANYWHERE)

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#define STEPWISE_ONE __half
#define STEPWISE_TWO __half2
#define STEPWISE_FUSED_NEEDS
#include "stepwise_cpu/narrow_functions.h"
