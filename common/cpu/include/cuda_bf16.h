// BF16: the type, its pair, and their functions.
#pragma once
#pragma GCC system_header

#include "cuda_fp16.h"  // as CUDA's does
#include "stepwise_cpu/narrow_conversions.h"

using __nv_bfloat16 = stepwise_cpu::NarrowFloat<7>;
using __nv_bfloat16_raw = stepwise_cpu::NarrowBits<7>;
using __nv_bfloat162 = stepwise_cpu::NarrowPair<__nv_bfloat16>;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

STEPWISE_CONVERSIONS(bfloat16, __nv_bfloat16, __nv_bfloat162, STEPWISE_ON_DEVICE)

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#define STEPWISE_ONE __nv_bfloat16
#define STEPWISE_TWO __nv_bfloat162
#define STEPWISE_FUSED_NEEDS STEPWISE_SM_80
#include "stepwise_cpu/narrow_functions.h"
