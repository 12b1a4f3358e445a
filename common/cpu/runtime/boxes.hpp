// A box is slices of rows of bytes. Arrays, 3D memory and matrices are copied as boxes.
#pragma once

#include <cuda_runtime.h>

#include <string>

#include "runtime/arena.hpp"

namespace stepwise_cpu {

// Where a box lies in memory.
struct Layout {
  std::byte* data = nullptr;
  std::size_t pitch = 0, slice_pitch = 0;

  Layout() = default;
  Layout(const void* first, std::size_t pitch, std::size_t slice_pitch = 0)
      : data(static_cast<std::byte*>(const_cast<void*>(first))),
        pitch(pitch),
        slice_pitch(slice_pitch) {}

  std::byte* at(std::size_t x, std::size_t y, std::size_t z) const {
    return data + x + y * pitch + z * slice_pitch;
  }
};

// The call that asked for a copy.
struct Request {
  std::string name;
  Address caller = 0;
  bool asynchronous = false;
  cudaStream_t stream = nullptr;
};

// From a box's first byte to beyond its last, or the largest size_t if that is more.
std::size_t span_of(const Layout& layout, cudaExtent box);

cudaError_t copy_box(Layout to, Layout from, cudaExtent box, cudaMemcpyKind kind,
                     const Request& request);
cudaError_t fill_box(Layout to, int byte, cudaExtent box, const Request& request);

}  // namespace stepwise_cpu
