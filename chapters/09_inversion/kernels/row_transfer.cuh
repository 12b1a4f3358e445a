// Loads and stores a row of a panel for each thread. Eight lanes at a time touch
// neighbouring addresses of one row, and then trade elements until each has its own.
#pragma once

#include "square.cuh"

// Transposes each 8 x 8 square that a team of eight lanes holds: first its quarters
// trade places across the diagonal, then the quarters' quarters, then single elements.
template <int width>
__device__ void transpose_squares(double (&row)[width]) {
#pragma unroll
  for (int distance = 4; distance > 0; distance /= 2) {
    const bool lower = (threadIdx.x & distance) != 0;
#pragma unroll
    for (int left = 0; left < width; ++left) {
      if ((left & distance) != 0) continue;
      const int right = left + distance;
      const double given = lower ? row[left] : row[right];
      const double got = __shfl_xor_sync(0xffffffff, given, distance);
      row[left] = lower ? got : row[left];
      row[right] = lower ? row[right] : got;
    }
  }
}

// What lies outside the matrix or the panel is zero.
template <int width>
__device__ void load_row(double (&row)[width], Square a, Columns panel, Index my_row) {
  const Index member = my_row % 8, team_start = my_row - member;
#pragma unroll
  for (int j = 0; j < width; ++j) {
    const Index i = team_start + j % 8, col = panel.first + j / 8 * 8 + member;
    row[j] = i < a.n && col < panel.end ? a(i, col) : 0;
  }
  transpose_squares(row);
}

// By now the panel's columns have moved round to the right-hand end of the row.
template <int width>
__device__ void store_row(double (&row)[width], Square a, Columns panel, Index my_row) {
  transpose_squares(row);
  const Index member = my_row % 8, team_start = my_row - member;
#pragma unroll
  for (int j = 0; j < width; ++j) {
    const Index i = team_start + j % 8, col = panel.end - width + j / 8 * 8 + member;
    if (i < a.n && col >= panel.first) a(i, col) = row[j];
  }
}
