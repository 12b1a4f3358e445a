// The arguments of an indexed copy. Each role has a type, so none can stand for
// another.
#pragma once

#include "stepwise/check.hpp"
#include "stepwise/index.hpp"

using stepwise::Index;

// [roles]
template <class T>
struct Destination {
  T* data;
  Index size;

  __device__ T& operator[](Index offset) const { return data[offset]; }
};

template <class T>
struct Source {
  const T* data;
  Index size;

  __device__ T operator[](Index offset) const { return data[offset]; }
};
// [/roles]

// [indices]
// Linear indices of type I. If they count down the columns of a row-major matrix, give
// its shape; else leave that zero.
template <class I>
struct Indices {
  const I* data;
  Index count;
  Index rows = 0, cols = 0;

  // Where in memory the element with this index lies.
  __host__ __device__ Index offset_of(Index index) const {
    return rows == 0 ? index : index % rows * cols + index / rows;
  }

  __host__ __device__ Index operator[](Index i) const { return offset_of(data[i]); }
};
// [/indices]
