// Allocating and freeing CUDA arrays and 3D memory.
#include "libraries/arrays.hpp"

#include "runtime/allocation.hpp"
#include "runtime/errors.hpp"
#include "runtime/handles.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;

namespace {

// The limits are those of every card from compute capability 7.5 to 9.0.
bool is_possible(cudaExtent extent, unsigned flags) {
  const auto [width, height, depth] = extent;
  const bool layered = (flags & cudaArrayLayered) != 0;
  if (width == 0) return false;
  if ((flags & cudaArrayCubemap) != 0) {
    const bool faces = layered ? depth > 0 && depth % 6 == 0 : depth == 6;
    return faces && width == height && width <= 32768 && depth <= 2046 * 6UL;
  }
  if (layered) return depth > 0 && depth <= 2048 && std::max(width, height) <= 32768;
  if (depth == 0) return width <= 131072 && height <= 65536;
  return height > 0 && std::max(width, height) <= 16384 && depth <= 32768;
}

cudaError_t allocate_array(cudaArray_t* result, const cudaChannelFormatDesc* format,
                           cudaExtent extent, unsigned flags, Address caller) {
  if (result == nullptr || format == nullptr) {
    return misuse(cudaErrorInvalidValue, caller, "an argument is a null pointer");
  }
  cudaArray array{{}, {}, extent, flags};
  const cudaError_t error = read_format(array.channels, *format, caller);
  if (error != cudaSuccess) return error;
  constexpr unsigned known =
      cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap;
  if ((flags & ~known) != 0 || !is_possible(extent, flags)) {
    return misuse(cudaErrorInvalidValue, caller,
                  "no array has this extent together with these flags");
  }
  const std::size_t row = extent.width * bytes_of(array.channels);
  const std::size_t slice = row * array.size().height;
  void* storage = nullptr;
  STEPWISE_TRY(allocate(&storage, slice * array.size().depth, Space::global, caller));
  array.layout = {storage, row, slice};
  *result = Handles<cudaArray>::adopt(array);
  return cudaSuccess;
}

cudaError_t get_info(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                     cudaArray_const_t array, Address caller) {
  const cudaError_t error = validate_array(array, caller);
  if (error != cudaSuccess) return error;
  if (format != nullptr) *format = describe(array->channels);
  if (extent != nullptr) *extent = array->extent;
  if (flags != nullptr) *flags = array->flags;
  return cudaSuccess;
}

}  // namespace

namespace stepwise_cpu {

cudaChannelFormatDesc describe(Channels channels) {
  const auto bits = [&](int i) { return i < channels.count ? channels.bits : 0; };
  return {bits(0), bits(1), bits(2), bits(3), channels.kind};
}

cudaError_t read_format(Channels& channels, const cudaChannelFormatDesc& format,
                        Address caller) {
  const auto [x, y, z, w, kind] = format;
  channels = {1, x, kind};
  if (y != 0) channels.count = z == 0 ? 2 : 4;
  const cudaChannelFormatDesc even = describe(channels);
  const bool size_exists =
      x == 32 || x == 16 || (x == 8 && kind != cudaChannelFormatKindFloat);
  if (size_exists && y == even.y && z == even.z && w == even.w &&
      kind < cudaChannelFormatKindNone) {
    return cudaSuccess;
  }
  return misuse(cudaErrorInvalidChannelDescriptor, caller,
                "a texel has 1, 2 or 4 equal channels, of 8, 16 or 32 bits");
}

cudaError_t validate_array(cudaArray_const_t array, Address caller) {
  if (Handles<cudaArray>::has(array)) {
    // cudaDeviceReset frees the storage, and leaves the handle.
    const Allocation* storage = arena::near(address_of(array->layout.data));
    if (storage != nullptr && !storage->freed) return cudaSuccess;
  }
  return misuse(cudaErrorInvalidResourceHandle, caller,
                "this array has been freed, or did not come from cudaMallocArray");
}

}  // namespace stepwise_cpu

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                            std::size_t width, std::size_t height, unsigned flags) {
  return allocate_array(array, format, {width, height, 0}, flags, CALLER);
}
cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return allocate_array(array, format, extent, flags, CALLER);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  if (array == nullptr) return cudaSuccess;
  const Lock lock = lock_device();
  STEPWISE_TRY(validate_array(array, CALLER));
  const cudaError_t error = wait_for_device(CALLER);
  arena::release(*arena::near(address_of(array->layout.data)), CALLER);
  Handles<cudaArray>::discard(array);
  return error;
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent,
                             unsigned* flags, cudaArray_t array) {
  return get_info(format, extent, flags, array, CALLER);
}
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return get_info(format, nullptr, nullptr, array, CALLER);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  if (memory == nullptr) return fail(cudaErrorInvalidValue);
  *memory = {nullptr, 0, extent.width, extent.height};
  return allocate_pitched(&memory->ptr, memory->pitch, extent.width, extent.height,
                          extent.depth, CALLER);
}
