// What a texture or surface object stands for.
#pragma once

#include <array>

#include "libraries/arrays.hpp"
#include "scheduler/thread.hpp"

namespace stepwise_cpu {

struct Image {
  bool is_surface = false;
  bool is_watched = observer().mode != Mode::plain;
  cudaResourceType resource = cudaResourceTypeArray;
  unsigned flags = 0;  // the array's
  Layout layout;
  Channels channels{};
  std::array<long, 3> size{};  // in texels; layers and a cube's faces lie along z
  cudaTextureDesc sampling{};
};

// For kernels. The thread faults if the object or its memory is no longer there.
const Image& find_image(unsigned long long object, bool is_surface, Address code);

// Shows the checker or the profiler an access that a kernel makes through an object.
inline void announce_texel(const Image& image, const void* texel, std::size_t bytes,
                           Use use, Address code) {
  if (!image.is_watched) return;
  observer().access(this_thread(), address_of(texel), bytes, use, code, false);
}

}  // namespace stepwise_cpu
