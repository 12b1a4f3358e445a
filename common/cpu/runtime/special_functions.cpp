// The functions of CUDA's mathematical library that the C library lacks.
#include "stepwise_cpu/math.h"

namespace {

constexpr long double half_root_pi = 0.886226925452758013649L;

// Newton's method, from a start that is known to lead to the root.
template <class Correction>
double refined(long double x, Correction correction) {
  for (int i = 0; i < 20; ++i) {
    const long double step = correction(x);
    x -= step;
    if (fabsl(step) <= 1e-10L * fabsl(x)) break;  // the next would be its square
  }
  return static_cast<double>(x);
}

}  // namespace

double rsqrt(double x) noexcept { return 1 / sqrt(x); }
double rcbrt(double x) noexcept { return static_cast<double>(1 / cbrtl(x)); }

// The argument is folded into [-1/2, 1/2] exactly, so whole turns give exact zeros.
double sinpi(double x) noexcept {
  const double turn = remainder(x, 2);
  return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn));
}
double cospi(double x) noexcept { return sinpi(0.5 - fabs(remainder(x, 2))); }

// Far out, erfc is too small even for a long double, and its series takes over.
double erfcx(double x) noexcept {
  const long double square = 1.0L * x * x;
  if (x < 100) return static_cast<double>(expl(square) * erfcl(x));
  const long double t = 0.5L / square;
  const long double series = 1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)));
  return static_cast<double>(series / (2 * half_root_pi * x));
}

// Each inverse leaves to the other the arguments near 1, where it would lose digits.
double erfinv(double y) noexcept {
  if (fabs(y) > 0.5) return copysign(erfcinv(1 - fabs(y)), y);
  if (y == 0) return y;
  return refined(half_root_pi * y, [&](long double x) {
    return (erfl(x) - y) * half_root_pi * expl(x * x);
  });
}

double erfcinv(double y) noexcept {
  if (y > 1.5) return -erfcinv(2 - y);
  if (y >= 0.5) return erfinv(1 - y);
  if (y == 0) return INFINITY;
  return refined(sqrtl(-logl(y)), [&](long double x) {  // on the logarithm of erfc
    const long double tail = erfcl(x);
    return logl(y / tail) * tail * half_root_pi * expl(x * x);
  });
}

double normcdf(double x) noexcept {
  return static_cast<double>(erfcl(-x * sqrtl(0.5L)) / 2);
}
double normcdfinv(double p) noexcept { return 0 - M_SQRT2 * erfcinv(2 * p); }

#define DEFINE_FOR_FLOAT(function)                  \
  float function##f(float x) noexcept {             \
    return static_cast<float>(function(double{x})); \
  }
STEPWISE_SPECIAL_FUNCTIONS(DEFINE_FOR_FLOAT)
