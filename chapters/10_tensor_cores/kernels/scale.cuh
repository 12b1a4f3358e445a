// Fits a row of A or a column of B, a "line", into the range of FP16.
#pragma once

#include <cmath>

#include "../shape.hpp"

// [scale]
struct Scale {
  int exponent;  // the line is multiplied by 2 to this power
  float doubt;   // a scaled sum that it takes part in is trusted only above this
};

// Magnitudes are compared by their bits, where infinity and NaN are the largest.
struct Survey {
  unsigned largest, smallest, nonzeros;

  __device__ static Survey of_nothing() { return {0, ~0U, 0}; }

  __device__ void add(float value) {
    const unsigned bits = __float_as_uint(value) & 0x7fffffff;
    if (bits == 0) return;
    largest = max(largest, bits);
    smallest = min(smallest, bits);
    ++nonzeros;
  }

  __device__ void add_to(Survey& total) const {
    atomicMax(&total.largest, largest);
    atomicMin(&total.smallest, smallest);
    atomicAdd(&total.nonzeros, nonzeros);
  }

  __device__ Scale scale() const {
    constexpr float always = INFINITY, never = -1;
    const float top = __uint_as_float(largest);
    if (nonzeros == 0) return {0, never};
    if (!isfinite(top)) return {0, always};

    const int exponent = 14 - ilogbf(top);  // brings the largest just below 2^15
    const bool underflows = ldexpf(__uint_as_float(smallest), exponent) < 0x1p-14f;
    // Few terms hide too little of the split's error; of a wide line's, fewer count.
    if (nonzeros < (underflows ? 256 : 64)) return {exponent, always};
    // Above this doubt, underflow costs a sum less than its own roundings would.
    return {exponent, underflows ? 32 * sqrtf(nonzeros) : never};
  }
};
// [/scale]
