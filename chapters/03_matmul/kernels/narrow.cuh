// Small and narrow tiles, for products too thin to repay repacking: A stays as it is.
#pragma once

#include <cuda_pipeline.h>

#include "edges.cuh"
#include "stepwise/slices.cuh"

// Whether every row starts on a multiple of 16 bytes.
template <class Matrix>
__host__ __device__ bool has_whole_vectors(Matrix matrix) {
  const auto address = reinterpret_cast<std::uintptr_t>(matrix.data);
  return address % sizeof(float4) == 0 && matrix.cols % 4 == 0;
}

constexpr int narrow_threads = 128;

// A piece of a matrix, in rows of `pitch` floats. Beyond the edges it holds zeros.
template <int rows, int cols, int pitch>
struct alignas(float4) Piece {
  float values[rows][pitch];

  __device__ void start_copy(Reader from, Index top, Index left) {
    if (has_whole_vectors(from)) {
      start_copy_in<float4>(from, top, left);
    } else {
      start_copy_in<float>(from, top, left);
    }
  }

  // A thread keeps to one column of Units, and goes down it.
  template <class Unit>
  __device__ void start_copy_in(Reader from, Index top, Index left) {
    constexpr int floats = sizeof(Unit) / 4, across = cols / floats;
    constexpr int down = narrow_threads / across;
    const int row = threadIdx.x / across, col = threadIdx.x % across * floats;
    Index place = (top + row) * from.cols + left + col;
    if (top + rows <= from.rows && left + cols <= from.cols) {  // as nearly always
#pragma unroll
      for (int first = 0; first < rows; first += down, place += down * from.cols) {
        __pipeline_memcpy_async(&values[first + row][col], &from.data[place],
                                sizeof(Unit));
      }
      return;
    }
    const int height = left + col < from.cols ? min(from.rows - top, Index{rows}) : 0;
#pragma unroll 8
    for (int first = 0; first < rows; first += down, place += down * from.cols) {
      Unit* to = reinterpret_cast<Unit*>(&values[first + row][col]);
      if (first + row < height) {
        __pipeline_memcpy_async(to, &from.data[place], sizeof(Unit));
      } else {
        *to = Unit{};
      }
    }
  }

  // A warp stores along a row, however the matrix is aligned.
  __device__ void store(Writer to, Index top, Index left) const {
    const int col = threadIdx.x % cols;
    const int height = left + col < to.cols ? min(to.rows - top, Index{rows}) : 0;
#pragma unroll 8
    for (int row = threadIdx.x / cols; row < height; row += narrow_threads / cols) {
      to.data[(top + row) * to.cols + left + col] = values[row][col];
    }
  }
};

// One thread's share of a tile, and the slabs that feed it.
template <int Rows, int Cols, int PatchCols, int Depth>
struct NarrowPatch {
  static constexpr int rows = Rows, cols = Cols, depth = Depth;
  static constexpr int across = cols / PatchCols, down = narrow_threads / across;
  static constexpr int patch_rows = rows / down, patch_cols = PatchCols;

  struct Stage {
    Piece<rows, depth, depth + 4> a;  // padded, so that rows start in different banks
    Piece<depth, cols, cols> b;
  };

  alignas(float4) float sums[patch_rows][patch_cols] = {};

  // Lanes lie in squares of 2 x 2, so that each vector is wanted by a pair.
  __device__ static int row_of(int i) {
    return i * down + threadIdx.x / (2 * across) * 2 + threadIdx.x % 2;
  }
  __device__ static int col_of(int j) {
    return (j / 4 * across + threadIdx.x / 2 % across) * 4 + j % 4;
  }

  // A vector of A runs along k, so it serves four steps.
  __device__ void multiply(const Stage& from, int k) {
    alignas(float4) float a[patch_rows][4], b[patch_cols];
    for (int i = 0; i < patch_rows; ++i) copy_four(a[i], &from.a.values[row_of(i)][k]);
#pragma unroll
    for (int step = 0; step < 4; ++step) {
      for (int j = 0; j < patch_cols; j += 4) {
        copy_four(&b[j], &from.b.values[k + step][col_of(j)]);
      }
      for (int i = 0; i < patch_rows; ++i) {
        for (int turn = 0; turn < patch_cols; ++turn) {
          const int j = i % 2 == 0 ? turn : patch_cols - 1 - turn;
          sums[i][j] += a[i][step] * b[j];
        }
      }
    }
  }
};

template <class Tile>
__global__ void __launch_bounds__(narrow_threads, 3)
    narrow(Reader a, Reader b, Writer c, stepwise::Slices slices) {
  __shared__ union {
    typename Tile::Stage stages[2];
    Piece<Tile::rows, Tile::cols, Tile::cols + 4> result;
  } shared;
  auto& stages = shared.stages;
  const auto corner = stepwise::tile_corner(c.cols, Tile::rows, Tile::cols);
  const auto fetch = [&](int stage, Index k) {
    stages[stage].a.start_copy(a, corner.row, k);
    stages[stage].b.start_copy(b, k, corner.col);
    __pipeline_commit();
  };
  Tile patch;

  int current = 0;
  const Index end = slices.end(a.cols);
  fetch(current, slices.first());
  for (Index k = slices.first(); k < end; k += Tile::depth) {
    __pipeline_wait_prior(0);  // my copies into the current stage have landed
    __syncthreads();  // so have everyone's, and nobody still reads the other stage
    if (k + Tile::depth < end) fetch(1 - current, k + Tile::depth);
#pragma unroll
    for (int i = 0; i < Tile::depth; i += 4) patch.multiply(stages[current], i);
    current = 1 - current;
  }

  __syncthreads();  // nobody still reads the stages, so the sums may take their place
#pragma unroll
  for (int i = 0; i < Tile::patch_rows; ++i) {
    for (int j = 0; j < Tile::patch_cols; j += 4) {
      copy_four(&shared.result.values[Tile::row_of(i)][Tile::col_of(j)],
                &patch.sums[i][j]);
    }
  }
  __syncthreads();                         // the tile is complete
  c.data += blockIdx.y * c.rows * c.cols;  // this slice's sums
  shared.result.store(c, corner.row, corner.col);
}
