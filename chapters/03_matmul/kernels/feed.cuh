// Feeds a block the slabs of one packed matrix, through asynchronous copies.
#pragma once

#include <cuda_pipeline.h>

#include "patch.cuh"
#include "repack.cuh"

// [feed]
// One thread's part in copying slabs of depth x width elements, first to last.
template <int depth, int width, int threads>
class Feed {
 public:
  // A thread whose columns lie beyond the edge takes the last four instead. They only
  // go into sums that are never stored, and no copy needs a test.
  __device__ Feed(Packed from, Index first_col) : pitch_(from.cols) {
    const Index wanted = first_col + col();
    next_ = from.data + row() * pitch_ + (wanted < pitch_ ? wanted : pitch_ - 4);
  }

  // Starts to copy the next `rows` rows. If they are too few, zeros fill the slab.
  __device__ void start_copy(float (&slab)[depth][width], int rows = depth) {
    for (int first = 0; first < depth; first += threads / threads_across) {
      float* to = &slab[first + row()][col()];
      if (rows == depth || first + row() < rows) {
        __pipeline_memcpy_async(to, next_ + first * pitch_, sizeof(float4));
      } else {
        *reinterpret_cast<float4*>(to) = float4{};
      }
    }
    next_ += rows * pitch_;
  }

 private:
  static constexpr int threads_across = width / 4;
  static_assert(threads % threads_across == 0 && depth * threads_across % threads == 0,
                "each thread copies the same number of vectors");
  __device__ static int row() { return threadIdx.x / threads_across; }
  __device__ static int col() { return threadIdx.x % threads_across * 4; }

  const float* next_;
  Index pitch_;
};
// [/feed]

// [supply]
// Feeds both slabs. The one that K leaves short comes first, outside the main loop.
template <class Tile>
struct Supply {
  Feed<Tile::depth, Tile::rows, Tile::threads> a;
  Feed<Tile::depth, Tile::cols, Tile::threads> b;
  Index rows_left;

  __device__ void start_next(Slabs<Tile>& slabs, int rows = Tile::depth) {
    if (rows_left >= rows) {
      a.start_copy(slabs.a, rows);
      b.start_copy(slabs.b, rows);
    }
    rows_left -= rows;
  }
  __device__ void start_first(Slabs<Tile>& slabs) {
    start_next(slabs, (rows_left - 1) % Tile::depth + 1);
  }
};
// [/supply]
