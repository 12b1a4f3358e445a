// Directed rounding, the rarer integer and mathematical functions, and scoped atomics.
#include <cuComplex.h>
#include <math_constants.h>

#include "evaluate.cuh"

#define SHOW_DIRECTIONS(T, function, ...)           \
  SHOW(T, i % 3 == 0   ? function##_rz(__VA_ARGS__) \
          : i % 3 == 1 ? function##_rd(__VA_ARGS__) \
                       : function##_ru(__VA_ARGS__))

void rounding() {
  SHOW_DIRECTIONS(float, __fadd, x, 0.1F);
  SHOW_DIRECTIONS(float, __fsub, x, x);
  SHOW_DIRECTIONS(float, __fmul, x, 1e38F);
  SHOW_DIRECTIONS(float, __fdiv, x, 3);
  SHOW_DIRECTIONS(float, __fmaf, x, x, 0.1F);
  SHOW_DIRECTIONS(float, __frcp, x);
  SHOW_DIRECTIONS(float, __fsqrt, i);
  SHOW_DIRECTIONS(double, __dadd, x, 0.1);
  SHOW_DIRECTIONS(double, __dmul, x, 0.1);
  SHOW_DIRECTIONS(double, __ddiv, x, 3);
  SHOW_DIRECTIONS(double, __fma, x, 0.1, 0.7);
  SHOW_DIRECTIONS(double, __dsqrt, u);
  SHOW_DIRECTIONS(float, __double2float, x / 3.0);
  SHOW_DIRECTIONS(float, __int2float, u);
  SHOW_DIRECTIONS(float, __ull2float, 1ULL * u * u);
  SHOW_DIRECTIONS(double, __ll2double, 1ULL * u * u);
  SHOW_DIRECTIONS(int, __double2int, x * 4e8);
  SHOW_DIRECTIONS(unsigned, __float2uint, x);
  SHOW_DIRECTIONS(long long, __float2ll, x * 2e18F);
  SHOW_DIRECTIONS(unsigned long long, __double2ull, x * 3e18);
  SHOW(long long, __float2ll_rn(i % 2 ? x : CUDART_NAN_F));
  SHOW(int, __double2int_rn(i % 2 ? x : CUDART_NAN));
}

void integers() {
  SHOW(unsigned, __sad(u, u * 3, i) ^ __usad(u, u * 5, i));
  SHOW(int, __hadd(static_cast<int>(u), static_cast<int>(u * 3)) ^ __rhadd(u, u * 5));
  SHOW(unsigned, __uhadd(u, u * 3) ^ __urhadd(u, u * 5));
  SHOW(int, __dp4a(static_cast<int>(u), static_cast<int>(u * 3), 7));
  SHOW(unsigned, __dp4a(u, u * 3, i));
  SHOW(int, __dp4a(make_char4(i, -2, 3, u), make_char4(u, i, -5, 6), 1));
  SHOW(unsigned,
       __funnelshift_lc(u, ~u * 3, i % 40) ^ __funnelshift_rc(u, u * 5, i % 40));
  SHOW(unsigned, __fns(u, i % 32, static_cast<int>(i % 9) - 4));
  SHOW(unsigned long long,
       umin(u, u * 3) + ullmax(u, 1ULL << 31) + llmin(-1LL * u, -77));
  SHOW(double, __hiloint2double(__double2hiint(x), __double2loint(x / 3.0)));
}

void functions() {
  SHOW(int, near(erf(1.0 * erfinvf(x / 8.1F)), x / 8.1F));
  SHOW(int, near(erfc(erfcinv(exp(-1.0 * i))) * exp(1.0 * i), 1, 1e-11));
  SHOW(int, near(normcdf(normcdfinv((i + 1) / 257.0)), (i + 1) / 257.0, 1e-13));
  SHOW(int, near(erfcxf(x / 4), exp(x / 4.0 * x / 4) * erfc(x / 4.0)));
  SHOW(int, near(rcbrtf(i + 1), pow(i + 1.0, -CUDART_THIRD)));
  SHOW(int, near(norm3df(x, 2, 3), sqrt(1.0 * x * x + 13)));
  SHOW(int, near(rnorm4d(x, 1, 2, 3), rhypot(x, sqrt(14.0))));
  SHOW(int, [=] {
    float sine = 0, cosine = 0;
    sincospif(x, &sine, &cosine);
    return near(sine, sin(CUDART_PI * x)) && near(cosine, cos(CUDART_PI * x));
  }());
  SHOW(float, i % 2 ? CUDART_PI_F : (i % 4 ? CUDART_INF_F : CUDART_L2E_F));
  SHOW(int, [=] {
    const cuComplex a = make_cuComplex(x, 2), b = make_cuComplex(3, -x);
    const cuComplex back = cuCdivf(cuCmulf(a, b), b);
    return near(cuCabsf(cuCsubf(back, a)), 0) && cuCimagf(cuConjf(a)) == -2;
  }());
}

// The order of the threads changes none of the results.
__global__ void update(int* words, long long* wide) {
  const unsigned u = (threadIdx.x + 1) * 2654435761U;
  atomicAdd_block(&words[0], u >> 12);
  atomicMax_system(&words[1], u);
  atomicXor_system(&words[2], u);
  atomicCAS_block(&words[3], 0, 7);
  atomicOr(&wide[0], 1LL << u % 61);
  atomicXor(&wide[1], 1LL * u << 20);
  atomicAnd(&wide[2], ~(1LL << u % 59));
  __stwt(&words[4 + threadIdx.x], __ldcs(&words[68]) + __ldcv(&words[69]) + 1);
}

int main() {
  rounding();
  integers();
  functions();
  int* words = managed<int>(70);
  auto* wide = managed<long long>(3);
  wide[2] = -1;
  update<<<1, 64>>>(words, wide);
  show("scoped atomics", words, 70);
  show("64-bit logical atomics", wide, 3);
}
