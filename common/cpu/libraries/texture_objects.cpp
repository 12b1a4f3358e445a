// Creating and destroying texture and surface objects, which are indices into a table.
#include "libraries/texture_objects.hpp"

#include <atomic>

#include "libraries/complaints.hpp"
#include "runtime/errors.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;

namespace {

// Of a fixed size, so that kernels can read it without a lock. No object is 0.
constexpr std::size_t table_size = 1 << 16;
std::atomic<const Image*> table[table_size];
std::atomic<std::size_t> slots_tried{0};

const Image* look_up(unsigned long long object, bool is_surface) {
  const Image* image = object < table_size ? table[object].load() : nullptr;
  return image != nullptr && image->is_surface == is_surface ? image : nullptr;
}

// Slots are taken in turn, so that a destroyed object stays invalid for long.
cudaError_t enter(unsigned long long* object, const Image& image) {
  const auto* copy = new Image(image);
  for (std::size_t tries = 0; tries < table_size; ++tries) {
    const std::size_t slot = 1 + slots_tried++ % (table_size - 1);
    const Image* empty = nullptr;
    if (table[slot].compare_exchange_strong(empty, copy)) {
      *object = slot;
      return cudaSuccess;
    }
  }
  delete copy;
  return fail(cudaErrorMemoryAllocation);
}

cudaError_t destroy(unsigned long long object, bool is_surface, Address caller) {
  if (object == 0) return cudaSuccess;
  if (look_up(object, is_surface) == nullptr) {
    return misuse(cudaErrorInvalidValue, caller,
                  "this object has been destroyed, or was never created");
  }
  const cudaError_t error = wait_for_device(caller);  // kernels may still need it
  delete table[object].exchange(nullptr);
  return error;
}

void set_size(Image& image, cudaExtent size) {
  image.size = {static_cast<long>(size.width), static_cast<long>(size.height),
                static_cast<long>(size.depth)};
}

cudaError_t use_array(Image& image, cudaArray_const_t array, Address caller) {
  const cudaError_t error = validate_array(array, caller);
  if (error != cudaSuccess) return error;
  image.flags = array->flags;
  image.layout = array->layout;
  image.channels = array->channels;
  set_size(image, array->size());
  return cudaSuccess;
}

cudaError_t use_memory(Image& image, Layout layout, std::size_t width,
                       std::size_t height, Address caller) {
  const std::size_t texel = bytes_of(image.channels);
  if (address_of(layout.data) % 512 != 0) {
    return misuse(cudaErrorInvalidValue, caller,
                  "a texture's memory must be aligned to 512 bytes");
  }
  if (width == 0 || height == 0 || width > layout.pitch / texel) {
    return misuse(cudaErrorInvalidValue, caller,
                  "the texture is empty, or its pitch is less than a row");
  }
  image.layout = layout;
  set_size(image, {width, height, 1});
  return validate_device_range(layout.data, span_of(layout, {width * texel, height, 1}),
                               "the texture's memory", caller);
}

cudaError_t use_resource(Image& image, const cudaResourceDesc& given, Address caller) {
  image.resource = given.resType;
  if (given.resType == cudaResourceTypeArray) {
    return use_array(image, given.res.array.array, caller);
  }
  if (given.resType == cudaResourceTypeLinear) {
    const auto& [data, format, bytes] = given.res.linear;
    const cudaError_t error = read_format(image.channels, format, caller);
    if (error != cudaSuccess) return error;
    return use_memory(image, {data, bytes}, bytes / bytes_of(image.channels), 1,
                      caller);
  }
  if (given.resType != cudaResourceTypePitch2D) {
    return misuse(cudaErrorInvalidValue, caller, "unknown resType");
  }
  const auto& [data, format, width, height, pitch] = given.res.pitch2D;
  const cudaError_t error = read_format(image.channels, format, caller);
  if (error != cudaSuccess) return error;
  if (pitch % 32 != 0) {
    return misuse(cudaErrorInvalidValue, caller,
                  "a texture's pitch must be a multiple of 32; use cudaMallocPitch");
  }
  return use_memory(image, {data, pitch}, width, height, caller);
}

cudaError_t use_sampling(Image& image, const cudaTextureDesc& given, Address caller) {
  const bool integers = image.channels.kind != cudaChannelFormatKindFloat;
  const bool scaled = given.readMode == cudaReadModeNormalizedFloat;
  if (scaled && image.channels.bits == 32) {
    return misuse(cudaErrorInvalidNormSetting, caller,
                  "only integers of 8 or 16 bits can be read as normalized floats");
  }
  if (given.filterMode == cudaFilterModeLinear && integers && !scaled) {
    return misuse(cudaErrorInvalidFilterSetting, caller,
                  "to filter integers, use cudaReadModeNormalizedFloat");
  }
  image.sampling = given;
  for (cudaTextureAddressMode& mode : image.sampling.addressMode) {
    // Only normalized coordinates repeat, and the faces of a cube never do.
    const bool repeats = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
    if ((repeats && given.normalizedCoords == 0) ||
        (image.flags & cudaArrayCubemap) != 0) {
      mode = cudaAddressModeClamp;
    }
  }
  return cudaSuccess;
}

}  // namespace

namespace stepwise_cpu {

const Image& find_image(unsigned long long object, bool is_surface, Address code) {
  const Image* image = look_up(object, is_surface);
  if (image == nullptr) {
    fault_in_kernel(code,
                    "a kernel uses a texture or surface object that does not exist");
  }
  const Allocation* storage = arena::near(address_of(image->layout.data));
  if (storage == nullptr || storage->freed) {
    fault_in_kernel(code,
                    "a kernel uses a texture or surface whose memory has been freed");
  }
  return *image;
}

}  // namespace stepwise_cpu

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture,
                                    const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  if (texture == nullptr || resource == nullptr || sampling == nullptr) {
    return misuse(cudaErrorInvalidValue, CALLER, "an argument is a null pointer");
  }
  if (view != nullptr || sampling->sRGB != 0) {
    complain(CALLER, "the CPU backend does not support resource views or sRGB");
    return fail(cudaErrorInvalidValue);
  }
  Image image;
  cudaError_t error = use_resource(image, *resource, CALLER);
  if (error == cudaSuccess) error = use_sampling(image, *sampling, CALLER);
  return error == cudaSuccess ? enter(texture, image) : error;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  if (surface == nullptr || resource == nullptr ||
      resource->resType != cudaResourceTypeArray) {
    return misuse(cudaErrorInvalidValue, CALLER, "a surface is made from an array");
  }
  Image image;
  image.is_surface = true;
  const cudaError_t error = use_resource(image, *resource, CALLER);
  return error == cudaSuccess ? enter(surface, image) : error;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return destroy(texture, false, CALLER);
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return destroy(surface, true, CALLER);
}
