// Conversions to and from a 16-bit float: a sign, an exponent and `fraction_bits`.
#include "stepwise_cpu/narrow_float.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace stepwise_cpu {
namespace {

constexpr unsigned sign_bit = 0x8000, not_a_number = 0x7fff;

template <class To, class From>
To same_bits(From value) {
  To result{};
  std::memcpy(&result, &value, sizeof result);
  return result;
}

// Of the two doubles around `nearest + error`, the one whose last bit is 1. That bit
// tells a second rounding that something was lost, and so it is not misled by a tie.
double to_odd(double nearest, double error) {
  if (error == 0 || !std::isfinite(nearest) ||
      same_bits<std::uint64_t>(nearest) % 2 == 1)
    return nearest;
  return std::nextafter(nearest, error * HUGE_VAL);
}

}  // namespace

// Counted in last places, a value's digits carry into its exponent just as they should.
unsigned short narrow(double value, int fraction_bits, Rounding rounding) {
  if (std::isnan(value)) return not_a_number;
  const bool negative = std::signbit(value);
  const unsigned sign = negative ? sign_bit : 0;
  const unsigned infinity = not_a_number >> fraction_bits << fraction_bits;
  if (std::isinf(value)) return sign | infinity;

  constexpr std::uint64_t one = 1, leading_digit = one << 52;
  const auto size = same_bits<std::uint64_t>(std::fabs(value));
  const std::uint64_t digits =
      size < leading_digit ? size : size % leading_digit + leading_digit;
  const int least_exponent = 2 - (1 << (14 - fraction_bits));  // of a normal number
  const int above_least = static_cast<int>(size >> 52) - 1023 - least_exponent;
  const int dropped = std::min(52 - fraction_bits - std::min(above_least, 0), 63);

  // What is added before the digits are dropped decides how they round.
  const bool outwards = rounding == (negative ? Rounding::rd : Rounding::ru);
  const std::uint64_t place = one << dropped;
  std::uint64_t added = outwards ? place - 1 : 0;
  if (rounding == Rounding::rn) added = place / 2 - 1 + (digits >> dropped & 1);
  const unsigned bits =
      (std::max(above_least, 0) << fraction_bits) + ((digits + added) >> dropped);
  const bool may_overflow = outwards || rounding == Rounding::rn;
  return sign | std::min(bits, may_overflow ? infinity : infinity - 1);
}

// BF16 is the upper half of a float. FP16's exponent counts from 112 higher.
float widen(unsigned short bits, int fraction_bits) {
  if (fraction_bits == 7) return same_bits<float>(unsigned{bits} << 16);
  constexpr unsigned least_normal = 0x400, infinity = 0x7c00;
  const unsigned size = bits & ~sign_bit;
  if (size > infinity) return same_bits<float>(0x7fffffff);
  auto value = same_bits<float>((size << 13) + (112U << 23));
  if (size < least_normal) value = static_cast<float>(size) * 0x1p-24F;
  if (size == infinity) value = INFINITY;
  return same_bits<float>(same_bits<unsigned>(value) | (bits & sign_bit) << 16);
}

double fit_to_narrow(long double value) {
  const auto nearest = static_cast<double>(value);
  return to_odd(nearest, static_cast<double>(value - nearest));
}

// The product is exact. Knuth's two-sum finds what the addition loses.
double fused_to_narrow(double x, double y, double z) {
  const double product = x * y, sum = product + z, part = sum - product;
  return to_odd(sum, (product - (sum - part)) + (z - part));
}

}  // namespace stepwise_cpu
