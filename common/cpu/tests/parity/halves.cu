// Arithmetic on FP16 and BF16, and on their pairs.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

// CUDA's groups take 16-bit floats only if those were declared first.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "evaluate.cuh"

namespace cg = cooperative_groups;
using bf16 = __nv_bfloat16;
using bf162 = __nv_bfloat162;

// The results' bits, with one pattern for every NaN.
__device__ unsigned bits(half a) { return __hisnan(a) ? 0x7fff : __half_as_ushort(a); }
__device__ unsigned bits(bf16 a) {
  return __hisnan(a) ? 0x7fff : __bfloat16_as_ushort(a);
}
__device__ unsigned bits(half2 a) { return bits(a.x) | bits(a.y) << 16; }
__device__ unsigned bits(bf162 a) { return bits(a.x) | bits(a.y) << 16; }

// Arbitrary bits, so that there are subnormal numbers and NaNs among them.
__device__ half h(unsigned u) { return __ushort_as_half(u >> 9); }
__device__ bf16 b(unsigned u) { return __ushort_as_bfloat16(u >> 9); }
__device__ half2 h2(unsigned u) { return {h(u), h(u * u)}; }
__device__ bf162 b2(unsigned u) { return {b(u), b(u * u)}; }

// Numbers of like size, whose sums lose digits.
__device__ half2 near_h2(float x) { return __floats2half2_rn(x, 1 - x); }
__device__ bf162 near_b2(float x) { return __floats2bfloat162_rn(x, 1 - x); }

#define SHOW_BITS(...) SHOW(unsigned, bits(__VA_ARGS__))

void conversions() {
  SHOW_BITS(half2(__float2half_rn(x), __float2half_rz(x * 1e4F)));
  SHOW_BITS(half2(__float2half_rd(x * 1e-5F), __float2half_ru(x * 1e4F)));
  SHOW_BITS(bf162(__float2bfloat16_rn(x), __float2bfloat16_rz(x)));
  SHOW_BITS(bf162(__float2bfloat16_rd(x), __float2bfloat16_ru(x)));
  SHOW_BITS(half2(__double2half(x / 3.0), __int2half_rd(u >> 15)));
  SHOW_BITS(bf162(__uint2bfloat16_ru(u), __ll2bfloat16_rn((257LL << 52) + i % 3 - 1)));
  SHOW(int, __half2int_rn(half(x)) + 64 * __half2int_rd(half(x)));
  SHOW(unsigned, __half2short_rz(h(u)) ^ __bfloat162uint_ru(b(u)));
  SHOW(float, __low2float(near_h2(x)) - __bfloat1622float2(near_b2(x)).y);
  SHOW_BITS(__lows2half2(__lowhigh2highlow(h2(u)), __high2half2(h2(~u))));
  SHOW_BITS(__highs2bfloat162(b2(u), __bfloat162bfloat162(__low2bfloat16(b2(~u)))));
}

// The _rn forms keep the compiler from fusing two operations.
void arithmetic() {
  SHOW_BITS(h2(u) + h2(3 * u));
  SHOW_BITS(h2(u) * h2(3 * u));
  SHOW_BITS(b2(u) * b2(3 * u));
  SHOW_BITS(near_b2(x) - near_b2(x / 4));
  SHOW_BITS(__hsub2_rn(__hmul2_rn(near_h2(x), near_h2(x)), near_h2(x)));
  SHOW_BITS(near_h2(x) / __float2half2_rn(4));
  SHOW_BITS(__hadd2_sat(near_h2(x), near_h2(x / 4)));
  SHOW_BITS(__hfma2(h2(u), h2(3 * u), h2(5 * u)));
  SHOW_BITS(__hfma2(near_h2(x), near_h2(x / 2), near_h2(-x)));
  SHOW_BITS(__hfma_relu(half(x), half(x), half(-9.5F)));
  SHOW_BITS(half2(-h(u), __habs(h(u))));
  SHOW_BITS(__hmax2(h2(u), h2(3 * u)));
  SHOW_BITS(__hmin2(b2(u), b2(3 * u)));
  SHOW_BITS(__hmin2_nan(h2(u), h2(3 * u)));
  SHOW_BITS(half2(hfloor(h(u)), hrint(half(x))));
  SHOW_BITS([=] {
    half sum = x;
    sum *= half(2);
    return ++sum;
  }());
  SHOW(int, near(hexp(half(x)), exp(double{half(x)}), 2e-3));
  SHOW(int, near(hsqrt(bf16(i)), sqrt(1.0 * i), 1e-2));
  SHOW(int, near(h2rcp(__float2half2_rn(i + 1)).y, 1 / (i + 1.0), 2e-3));
}

void comparisons() {
  SHOW(int, (h(u) < h(3 * u)) + 2 * (h(u) != h(u)) + 4 * (b(u) >= b(3 * u)));
  SHOW(int, __hne(h(u), h(3 * u)) + 2 * __hgtu(h(u), h(3 * u)));
  SHOW(int, __hble2(h2(u), h2(3 * u)) + 2 * (h2(u) == h2(u)));
  SHOW(int, __hisinf(half(x * 1e4F)));
  SHOW(unsigned, __hlt2_mask(b2(u), b2(3 * u)));
  SHOW_BITS(__hge2(h2(u), h2(3 * u)));
}

// Small whole numbers add up exactly, in any order.
template <class T>
__device__ T summed(unsigned i, T zero, T value) {
  __shared__ T sums[16];
  if (i < 16) sums[i] = zero;
  __syncthreads();
  atomicAdd(&sums[i % 16], value);
  __syncthreads();
  return sums[i % 16];
}

void together() {
  SHOW_BITS(__shfl_xor_sync(~0U, h2(u), 3));
  SHOW_BITS(__shfl_down_sync(~0U, b(u), 2, 8));
  SHOW_BITS(cg::reduce(cg::tiled_partition<8>(cg::this_thread_block()), half2(u % 9, i),
                       cg::plus<half2>()));
  SHOW_BITS(summed<half>(i, 0, u % 9));
  SHOW_BITS(summed<bf16>(i, 0, u % 9));
  SHOW_BITS(summed(i, half2(0, 0), half2(u % 9, i % 7)));
  SHOW_BITS(summed(i, bf162(0, 0), bf162(u % 9, i % 7)));
}

int main() {
  conversions();
  arithmetic();
  comparisons();
  together();
}
