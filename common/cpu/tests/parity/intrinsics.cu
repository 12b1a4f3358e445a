// Warp functions, atomics and arithmetic, in each of 64 threads.
#include "show.cuh"

// In the expression, i is the thread, u an arbitrary integer, x a float from -8 to 8.
#define SHOW(T, ...)                                                                   \
  do {                                                                                 \
    T* out = managed<T>(64);                                                           \
    evaluate<<<1, dim3(16, 4)>>>(out,                                                  \
                                 [] __device__(unsigned i, unsigned u, float x) -> T { \
                                   (void)i, (void)u, (void)x;                          \
                                   return __VA_ARGS__;                                 \
                                 });                                                   \
    show(#__VA_ARGS__, out, 64);                                                       \
  } while (false)

// Each thread updates a word of its own, so the order of threads does not matter.
#define SHOW_ATOMIC(T, start, call) \
  SHOW(T, on_own_word<T>(i, start, [=](T* word) { return call; }))

template <class T, class Update>
__device__ T on_own_word(unsigned i, T start, Update update) {
  __shared__ T words[64];
  words[i] = start;
  return update(&words[i]) == start ? words[i] : 0;
}

// A fast intrinsic need not give the same bits, but must be this close.
__device__ bool near(float got, double expected) {
  return fabs(got - expected) <= 1e-5 * fmax(1.0, fabs(expected));
}

constexpr unsigned full = 0xffffffff;

void warps() {
  SHOW(unsigned, __shfl_sync(full, u, 37));
  SHOW(unsigned, __shfl_sync(full, u, static_cast<int>(u), 8));
  SHOW(float, __shfl_up_sync(full, x, 3));
  SHOW(float, __shfl_up_sync(full, x, 3, 4));
  SHOW(double, __shfl_down_sync(full, x / 3.0, 5));
  SHOW(long long, __shfl_down_sync(full, 1LL * u << 20, 5, 16));
  SHOW(unsigned, __shfl_down_sync(full, u, 33));
  SHOW(unsigned, __shfl_xor_sync(full, u, 21));
  SHOW(unsigned, __shfl_xor_sync(full, u, 9, 8));
  SHOW(unsigned, __shfl_xor_sync(i % 2 ? 0xaaaaaaaa : 0x55555555, u, 2));
  SHOW(unsigned, __ballot_sync(full, x > 0));
  SHOW(unsigned, i % 32 < 20 ? __ballot_sync(0xfffff, x > 0) : 0);
  SHOW(int, __all_sync(full, i != 40) + 2 * __any_sync(full, i == 3));
  SHOW(unsigned, __match_any_sync(full, u % 5));
  SHOW(unsigned, [=] {
    int same = 0;
    return __match_all_sync(full, i / 40, &same) - same;
  }());
  SHOW(int, __syncthreads_count(x > 0));
  SHOW(int, __syncthreads_and(i != 40));
  SHOW(int, __syncthreads_or(i == 40));
  SHOW(unsigned, __activemask());
}

void atomics() {
  SHOW_ATOMIC(int, 7, atomicAdd(word, u >> 2));
  SHOW_ATOMIC(int, 7, atomicSub(word, u >> 2));
  SHOW_ATOMIC(int, 7, atomicMin(word, u));
  SHOW_ATOMIC(unsigned, 1U << 31, atomicMax(word, u));
  SHOW_ATOMIC(long long, 7, atomicMax(word, static_cast<int>(u)));
  SHOW_ATOMIC(unsigned, i, atomicInc(word, 30));
  SHOW_ATOMIC(unsigned, i, atomicDec(word, 30));
  SHOW_ATOMIC(unsigned, 0xff00ff, atomicAnd(word, u));
  SHOW_ATOMIC(unsigned, 0xff00ff, atomicOr(word, u));
  SHOW_ATOMIC(unsigned long long, 0xff00ff, atomicXor(word, u));
  SHOW_ATOMIC(unsigned, i % 3, atomicCAS(word, 1, u));
  SHOW_ATOMIC(float, 1, atomicExch(word, x));
  SHOW_ATOMIC(float, 0.1F, atomicAdd(word, x));
  SHOW_ATOMIC(double, 0.1, atomicAdd(word, x));
}

void arithmetic() {
  SHOW(int, __popc(u) + 64 * __popcll(1ULL * u * u));
  SHOW(int, __ffs(u) + 64 * __ffsll(1LL * u << 30));
  SHOW(int, __clz(u) + 64 * __clzll(1LL * u << 7));
  SHOW(unsigned long long, __brev(u) ^ __brevll(u));
  SHOW(unsigned, __byte_perm(u, ~u * 3, u >> 9 & 0x7777));
  SHOW(unsigned, __funnelshift_l(u, ~u * 3, i) ^ __funnelshift_r(u, u * 5, i));
  SHOW(unsigned, __mul24(u, u * 3) + 5 * __umul24(u, u * 5));
  SHOW(float, [=] {
    float whole = 0;
    const float part = modff(x, &whole);
    return part - whole;
  }());
  SHOW(float, [=] {
    int power = 0;
    const float part = frexpf(x, &power);
    return part + power;
  }());
  SHOW(unsigned, __mulhi(u, u * 3) ^ __umulhi(u, u * 5));
  SHOW(long long,
       __mul64hi(1ULL * u << 32, -77) ^ __umul64hi(1ULL * u << 32, 1ULL * u * u));
  SHOW(float, __int_as_float(__float_as_int(x) ^ 1));
  SHOW(double, __longlong_as_double(__double_as_longlong(x) ^ 1));
  SHOW(int, __float2int_rn(i / 2.0F) + 64 * __float2int_rz(x));
  SHOW(int, __float2int_rd(x) + 64 * __float2int_ru(x));
  SHOW(unsigned, __float2int_rz(x * 1e9F) ^ __float2uint_rn(x * 1e9F));
  SHOW(int, __float2int_rn(i % 2 ? x : __uint_as_float(0x7fc00000)));
  SHOW(float, __fadd_rn(__fmul_rn(x, x), __fdiv_rn(x, 3)));
  SHOW(float, __fmaf_rn(x, x, __fsqrt_rn(fabsf(x))));
  SHOW(double, __fma_rn(x, 0.1, __dsqrt_rn(__uint2float_rn(u))));
  SHOW(float, __saturatef(x));
  SHOW(float, min(x, i % 2 ? 1.0F : __uint_as_float(0x7fc00000)));
  SHOW(unsigned, max(static_cast<int>(u), 5U) + min(static_cast<int>(u), 5));
  SHOW(int, near(__expf(x), exp(1.0 * x)) && near(__logf(i + 1), log(i + 1.0)));
  SHOW(int, near(__sinf(x / 4), sin(x / 4.0)) && near(__cosf(x / 4), cos(x / 4.0)));
  SHOW(int,
       near(rsqrtf(i + 1), 1 / sqrt(i + 1.0)) && near(__powf(2, x), pow(2.0, 1.0 * x)));
  SHOW(int, near(sinpif(x), sin(M_PI * x)) && near(cospif(x), cos(M_PI * x)));
  SHOW(float, normcdff(0) + __fdividef(x, 4));
}

int main() {
  warps();
  atomics();
  arithmetic();
  printf("alignments: %zu %zu %zu %zu %zu %zu\n", alignof(uchar4), alignof(short2),
         alignof(float2), alignof(float3), alignof(int4), alignof(double2));
}
