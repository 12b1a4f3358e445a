// What the memcpy_async of a barrier and that of a group have in common. A copy into
// shared memory lands as late as it may, so that a read that comes too early is wrong.
#pragma once
#pragma GCC system_header

#include <cstddef>

#include "stepwise_cpu/qualifiers.h"

namespace cuda {

// A size, with the promise that it and both addresses are multiples of `alignment`.
template <::std::size_t alignment>
struct aligned_size_t {
  static constexpr ::std::size_t align = alignment;
  ::std::size_t value;

  __host__ __device__ constexpr explicit aligned_size_t(::std::size_t bytes)
      : value(bytes) {}
  __host__ __device__ constexpr operator ::std::size_t() const { return value; }
};

}  // namespace cuda

namespace stepwise_cpu {

struct CopySize {
  std::size_t bytes, alignment;

  __device__ CopySize(std::size_t bytes) : bytes(bytes), alignment(1) {}
  template <std::size_t promised>
  __device__ CopySize(cuda::aligned_size_t<promised> size)
      : bytes(size), alignment(promised) {}
};

// Starts the share of the thread that is `rank` among `threads`. Without a barrier, the
// copy joins the thread's pipeline.
__device__ void start_copy(void* to, const void* from, CopySize size, unsigned rank,
                           unsigned threads, const void* barrier);
__device__ void land_copies(const void* barrier);
__host__ __device__ void forget_copies(const void* barrier);

}  // namespace stepwise_cpu
