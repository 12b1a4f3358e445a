#include "stepwise_cpu/math.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace {

template <class To, class From>
To same_bits(From value) {
  To result{};
  std::memcpy(&result, &value, sizeof result);
  return result;
}

std::uint64_t joined(unsigned low, unsigned high) {
  return std::uint64_t{high} << 32 | low;
}

long long low_24_bits(int value) { return (value & 0x7fffff) - (value & 0x800000); }

std::uint64_t reversed(std::uint64_t bits) {
  std::uint64_t result = 0;
  for (int i = 0; i < 64; ++i) result = result << 1 | (bits >> i & 1);
  return result;
}

unsigned permuted(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) {
    result |= (joined(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  }
  return result;
}

// Counts upwards from `base`, or downwards if `offset` is negative. All ones if none.
unsigned nth_set_bit(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base % 32 & 1) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) != 0) offset -= step;
    if (offset == 0) return bit;
  }
  return ~0U;
}

template <class Bytes>
long long dot(Bytes a, Bytes b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// A NaN loses to a number.
template <class T>
T extreme(T a, T b, bool least) {
  if constexpr (std::is_floating_point_v<T>) return least ? fmin(a, b) : fmax(a, b);
  return (a < b) == least ? a : b;
}

}  // namespace

#define DEFINE_EXTREMES(A, B)                              \
  std::common_type_t<A, B> min(A a, B b) {                 \
    return extreme<std::common_type_t<A, B>>(a, b, true);  \
  }                                                        \
  std::common_type_t<A, B> max(A a, B b) {                 \
    return extreme<std::common_type_t<A, B>>(a, b, false); \
  }
STEPWISE_PAIRS(DEFINE_EXTREMES)

#define DEFINE_NAMED(function, T, which) \
  T function(T a, T b) { return which(a, b); }
STEPWISE_NAMED_EXTREMES(DEFINE_NAMED)

#define DEFINE(Result, function, parameters, value) \
  Result function parameters { return static_cast<Result>(value); }
STEPWISE_INTRINSICS(DEFINE)
