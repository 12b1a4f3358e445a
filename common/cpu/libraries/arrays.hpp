// A card keeps an array's texels in an order of its own. Here they lie row after row.
#pragma once

#include <algorithm>

#include "runtime/boxes.hpp"

struct cudaArray {
  stepwise_cpu::Layout layout;
  stepwise_cpu::Channels channels{};
  cudaExtent extent{};  // as it was given: 0 for a dimension that the array lacks
  unsigned flags = 0;

  cudaExtent size() const {
    return {extent.width, std::max<std::size_t>(extent.height, 1),
            std::max<std::size_t>(extent.depth, 1)};
  }
};

namespace stepwise_cpu {

inline std::size_t bytes_of(Channels channels) {
  return static_cast<std::size_t>(channels.count) * channels.bits / 8;
}

// A misuse, unless a texel can have this format.
cudaError_t read_format(Channels& channels, const cudaChannelFormatDesc& format,
                        Address caller);

// A misuse, unless the array was allocated and not freed.
cudaError_t validate_array(cudaArray_const_t array, Address caller);

}  // namespace stepwise_cpu
