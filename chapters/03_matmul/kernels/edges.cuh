// Matrices that know where they end, so that a tile may hang over their edges.
#pragma once

#include <cstdint>

#include "../matmul.hpp"

// [edges]
// Reads as zero beyond its edges, and zeros add nothing to a sum of products.
struct Reader {
  const float* data;
  Index rows, cols;

  __device__ float at(Index row, Index col) const {
    return row < rows && col < cols ? data[row * cols + col] : 0.0f;
  }
};

// Ignores what is stored beyond its edges.
struct Writer {
  float* data;
  Index rows, cols;

  __device__ void store(Index row, Index col, float value) const {
    if (row < rows && col < cols) data[row * cols + col] = value;
  }
};
// [/edges]

// [four]
// Elements col to col + 3 of a row: one 16-byte load if all four exist and their
// address is a multiple of 16, and four careful loads if not.
__device__ inline float4 load_four(Reader from, Index row, Index col) {
  if (row < from.rows && col + 3 < from.cols) {
    const float* first = &from.data[row * from.cols + col];
    if (reinterpret_cast<std::uintptr_t>(first) % sizeof(float4) == 0) {
      return *reinterpret_cast<const float4*>(first);
    }
  }
  return {from.at(row, col), from.at(row, col + 1), from.at(row, col + 2),
          from.at(row, col + 3)};
}

// One 16-byte move between shared memory and registers. Both ends must be aligned.
__device__ inline void copy_four(float* to, const float* from) {
  *reinterpret_cast<float4*>(to) = *reinterpret_cast<const float4*>(from);
}
// [/four]
