// Where the sums of a sliced product go.
#pragma once

#include <cstdint>

#include "strip.cuh"

// [result]
// With one slice they are rounded into C. With several they must stay floats.
struct Result {
  Dense<Bf16> c;
  float* parts;  // a matrix like C for each slice, or null

  template <int cols>
  __device__ void store(const Strip<cols>& strip, Index top, Index left) const {
    const auto address = reinterpret_cast<std::uintptr_t>(c.data);
    if (parts != nullptr) {
      const Dense<float> mine{parts + blockIdx.y * c.rows * c.cols, c.rows, c.cols};
      store_singly(strip, mine, top, left);
    } else if (c.cols % 2 == 0 && address % 4 == 0) {
      ::store(strip, c, top, left);
    } else {
      store_singly(strip, c, top, left);
    }
  }

  template <int cols, class T>
  __device__ static void store_singly(const Strip<cols>& strip, Dense<T> to, Index top,
                                      Index left) {
    strip.for_each_pair(0, cols, [&](int row, int col, float x, float y) {
      if (to.has(top + row, left + col)) to.at(top + row, left + col) = T(x);
      if (to.has(top + row, left + col + 1)) to.at(top + row, left + col + 1) = T(y);
    });
  }
};
// [/result]
