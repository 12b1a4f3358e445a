// A warp's 64 x 32 patch of sums, and the FP64 tensor-core instruction that adds to it.
#pragma once

#include "square.cuh"

// [mma]
// One warp: 16 x 8 sums += (16 x 4) * (4 x 8). With g = lane / 4 and t = lane % 4, a
// lane gives elements (g, t) and (g + 8, t) of the left factor and (t, g) of the right.
// It keeps the sums in columns 2t and 2t + 1 of rows g (upper) and g + 8 (lower).
__device__ inline void multiply_add(double2& upper, double2& lower, double left_upper,
                                    double left_lower, double right) {
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
      " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+d"(upper.x), "+d"(upper.y), "+d"(lower.x), "+d"(lower.y)
      : "d"(left_upper), "d"(left_lower), "d"(right));
}
// [/mma]

// [patch]
constexpr int tile_rows = 128, tile_cols = 64, slab = 16;
constexpr int patch_rows = 64, patch_cols = 32;
using Patch = double2[patch_rows / 8][patch_cols / 8];

// A slab of each factor. The padding puts four rows of four doubles in different banks.
struct alignas(16) Stage {
  double left[tile_rows][slab + 4], right[slab][tile_cols + 4];
};

// `row` and `col` place the patch within the block's tile.
__device__ inline void multiply_slab(Patch& sums, const Stage& stage, int row,
                                     int col) {
  const int g = threadIdx.x % 32 / 4, t = threadIdx.x % 4;
#pragma unroll
  for (int k = 0; k < slab; k += 4) {
    for (int i = 0; i < patch_rows / 8; i += 2) {
      const double upper = stage.left[row + i * 8 + g][k + t];
      const double lower = stage.left[row + i * 8 + g + 8][k + t];
      for (int j = 0; j < patch_cols / 8; ++j) {
        const double right = stage.right[k + t][col + j * 8 + g];
        multiply_add(sums[i][j], sums[i + 1][j], upper, lower, right);
      }
    }
  }
}
// [/patch]

// Calls action(sum, element) for the lane's sums that lie in the matrix, unless their
// columns are skipped. With `pairs`, each call is for two neighbours at once.
template <bool pairs, class Action>
__device__ void for_each_sum(Patch& sums, Square a, Index patch_row, Index patch_col,
                             Columns skipped, Action action) {
#pragma unroll
  for (int i = 0; i < patch_rows / 8; ++i) {
    const Index row = patch_row + i * 8 + threadIdx.x % 32 / 4;
#pragma unroll
    for (int j = 0; j < patch_cols / 8; ++j) {
      const Index col = patch_col + j * 8 + threadIdx.x % 4 * 2;
      if (row >= a.n || col >= a.n || skipped.has(col)) continue;
      if constexpr (pairs) {
        action(sums[i][j], reinterpret_cast<double2&>(a(row, col)));
      } else {
        action(sums[i][j].x, a(row, col));
        if (col + 1 < a.n) action(sums[i][j].y, a(row, col + 1));
      }
    }
  }
}
