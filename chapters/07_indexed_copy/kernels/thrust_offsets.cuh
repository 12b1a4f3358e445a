// Hands indices to Thrust: as a plain pointer, unless they count down columns.
#pragma once

#include <thrust/iterator/transform_iterator.h>

#include "../roles.hpp"

template <class I>
struct OffsetOf {
  Indices<I> indices;
  __host__ __device__ Index operator()(I index) const {
    return indices.offset_of(index);
  }
};

template <class I, class Use>
void with_offsets(Indices<I> indices, Use use) {
  if (indices.rows == 0) {
    use(indices.data);
  } else {
    use(thrust::make_transform_iterator(indices.data, OffsetOf<I>{indices}));
  }
}
