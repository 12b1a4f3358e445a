// Two ways from uniform values to normal ones.
#include <cmath>

#include "stepwise_cpu/random.h"

namespace stepwise_cpu::rng {
namespace {

constexpr double two_pi = 2 * M_PI;

}  // namespace

// The first value gives a point's distance from the origin, and the second its angle.
float2 box_muller(unsigned first, unsigned second) {
  constexpr float step = static_cast<float>(two_pi) * 0x1p-32F;
  const float radius = std::sqrt(-2 * std::log(to_float(first)));
  const float angle = static_cast<float>(second) * step + step / 2;
  return {radius * std::sin(angle), radius * std::cos(angle)};
}

double2 box_muller(double first, double second) {
  const double radius = std::sqrt(-2 * std::log(first));
  return {radius * std::sin(two_pi * second), radius * std::cos(two_pi * second)};
}

// Solves tail(x) = p in the nearer tail, where p keeps its digits. Newton's method on
// the logarithms closes in from above, because log(tail) is concave.
double inverse_normal(unsigned long long word, int bits) {
  const unsigned long long count = 1ULL << bits;
  const bool upper = word > count / 2;
  const auto from_end = static_cast<double>(upper ? count - 1 - word : word);
  const double p = std::ldexp(from_end + 0.5, -bits);
  double x = std::sqrt(-2 * std::log(p));
  double step = 1;
  while (std::fabs(step) > 1e-9) {
    const double tail = std::erfc(x * M_SQRT1_2) / 2;
    const double density = std::exp(-x * x / 2) / std::sqrt(two_pi);
    step = std::log(tail / p) * tail / density;
    x += step;
  }
  return upper ? x : -x;
}

}  // namespace stepwise_cpu::rng
