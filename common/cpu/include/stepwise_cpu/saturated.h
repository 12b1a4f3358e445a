// How a GPU turns a whole floating-point number into an integer.
#pragma once

#include <type_traits>

#include "stepwise_cpu/qualifiers.h"

namespace stepwise_cpu {

// It clamps where C++ leaves the result undefined. NaN becomes 0, or, if either type
// has 64 bits, the top bit alone.
template <class T, class Real>
__host__ __device__ T saturated(Real whole) {
  constexpr auto top_bit = std::make_unsigned_t<T>{1} << (8 * sizeof(T) - 1);
  constexpr auto least = static_cast<T>(std::is_signed_v<T> ? top_bit : 0);
  constexpr auto most = static_cast<T>(~least);
  if (__builtin_isnan(whole))
    return static_cast<T>(sizeof(T) == 8 || sizeof(Real) == 8 ? top_bit : 0);
  if (whole <= static_cast<Real>(least)) return least;
  return whole >= static_cast<Real>(most) ? most : static_cast<T>(whole);
}

}  // namespace stepwise_cpu
