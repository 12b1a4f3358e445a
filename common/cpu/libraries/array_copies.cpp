// Copies to and from CUDA arrays and 3D memory.
#include "libraries/arrays.hpp"
#include "runtime/errors.hpp"

using namespace stepwise_cpu;
using std::size_t;

namespace {

// One end of a copy: a place in an array, or else in plain memory. x counts bytes.
struct End {
  cudaArray_const_t array = nullptr;
  cudaPos corner{};
  Layout memory;
};

End in_array(cudaArray_const_t array, size_t x, size_t y) {
  return {array, {x, y, 0}, {}};
}
End in_memory(const void* first, size_t pitch) { return {nullptr, {}, {first, pitch}}; }

bool fits(size_t first, size_t count, size_t size) {
  return first <= size && count <= size - first;
}

// Moves `end.memory` to the box's first byte.
cudaError_t locate(End& end, cudaExtent box, bool said_host, Address caller) {
  const auto [x, y, z] = end.corner;
  if (end.array != nullptr) {
    const cudaError_t error = validate_array(end.array, caller);
    if (error != cudaSuccess) return error;
    if (said_host) {
      return misuse(cudaErrorInvalidMemcpyDirection, caller,
                    "an array is on the device, and the direction says the host");
    }
    end.memory = end.array->layout;
    const cudaExtent size = end.array->size();
    if (!fits(x, box.width, end.memory.pitch) || !fits(y, box.height, size.height) ||
        !fits(z, box.depth, size.depth)) {
      return misuse(cudaErrorInvalidValue, caller, "the copy goes beyond the array");
    }
  }
  if (end.memory.data != nullptr) end.memory.data = end.memory.at(x, y, z);
  return cudaSuccess;
}

bool to_host(cudaMemcpyKind kind) {
  return kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyHostToHost;
}
bool from_host(cudaMemcpyKind kind) {
  return kind == cudaMemcpyHostToDevice || kind == cudaMemcpyHostToHost;
}

cudaError_t copy(End to, End from, cudaExtent box, cudaMemcpyKind kind,
                 const Request& request) {
  cudaError_t error = locate(to, box, to_host(kind), request.caller);
  if (error == cudaSuccess) error = locate(from, box, from_host(kind), request.caller);
  if (error != cudaSuccess) return error;
  return copy_box(to.memory, from.memory, box, kind, request);
}

// For the copies that run on from the end of one row into the next.
cudaError_t locate_run(End& end, size_t bytes, bool said_host, Address caller) {
  if (end.array == nullptr) return validate_array(nullptr, caller);
  const cudaError_t error = locate(end, {0, 1, 1}, said_host, caller);
  if (error != cudaSuccess) return error;
  if (!fits(end.memory.data - end.array->layout.data, bytes, end.memory.slice_pitch)) {
    return misuse(cudaErrorInvalidValue, caller, "the copy goes beyond the array");
  }
  end.memory.pitch = bytes;
  return cudaSuccess;
}

// Makes an End of the three fields that cudaMemcpy3DParms has for it.
cudaError_t read_end(End& end, cudaArray_const_t array, cudaPos corner,
                     cudaPitchedPtr memory, cudaExtent box, Address caller) {
  if ((array == nullptr) == (memory.ptr == nullptr)) {
    return misuse(cudaErrorInvalidValue, caller,
                  "each end of a 3D copy is either an array or a pointer");
  }
  end = {array, corner, {memory.ptr, memory.pitch, memory.pitch * memory.ysize}};
  if (array != nullptr) {
    const cudaError_t error = validate_array(array, caller);
    if (error == cudaSuccess) end.corner.x *= bytes_of(array->channels);
    return error;
  }
  if (box.depth > 1 && !fits(corner.y, box.height, memory.ysize)) {
    return misuse(cudaErrorInvalidValue, caller,
                  "the copy has more rows than the pointer's ysize");
  }
  return cudaSuccess;
}

cudaError_t copy_3d(const cudaMemcpy3DParms* given, const Request& request) {
  if (given == nullptr) return fail(cudaErrorInvalidValue);
  End to, from;
  cudaExtent box = given->extent;
  cudaError_t error =
      read_end(to, given->dstArray, given->dstPos, given->dstPtr, box, request.caller);
  if (error == cudaSuccess) {
    error = read_end(from, given->srcArray, given->srcPos, given->srcPtr, box,
                     request.caller);
  }
  if (error != cudaSuccess) return error;
  if (to.array != nullptr && from.array != nullptr &&
      bytes_of(to.array->channels) != bytes_of(from.array->channels)) {
    return misuse(cudaErrorInvalidValue, request.caller,
                  "the texels of the two arrays differ in size");
  }
  const cudaArray* array = to.array != nullptr ? to.array : from.array;
  if (array != nullptr) box.width *= bytes_of(array->channels);
  return copy(to, from, box, given->kind, request);
}

}  // namespace

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from,
                              size_t bytes, cudaMemcpyKind kind) {
  End end = in_array(to, x, y);
  const cudaError_t error = locate_run(end, bytes, to_host(kind), CALLER);
  if (error != cudaSuccess) return error;
  return copy_box(end.memory, {from, bytes}, {bytes, 1, 1}, kind, {__func__, CALLER});
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y,
                                size_t bytes, cudaMemcpyKind kind) {
  End end = in_array(from, x, y);
  const cudaError_t error = locate_run(end, bytes, from_host(kind), CALLER);
  if (error != cudaSuccess) return error;
  return copy_box({to, bytes}, end.memory, {bytes, 1, 1}, kind, {__func__, CALLER});
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from,
                                size_t pitch, size_t row_bytes, size_t rows,
                                cudaMemcpyKind kind) {
  return copy(in_array(to, x, y), in_memory(from, pitch), {row_bytes, rows, 1}, kind,
              {__func__, CALLER});
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y,
                                     const void* from, size_t pitch, size_t row_bytes,
                                     size_t rows, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return copy(in_array(to, x, y), in_memory(from, pitch), {row_bytes, rows, 1}, kind,
              {__func__, CALLER, true, stream});
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from,
                                  size_t x, size_t y, size_t row_bytes, size_t rows,
                                  cudaMemcpyKind kind) {
  return copy(in_memory(to, pitch), in_array(from, x, y), {row_bytes, rows, 1}, kind,
              {__func__, CALLER});
}
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from,
                                       size_t x, size_t y, size_t row_bytes,
                                       size_t rows, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return copy(in_memory(to, pitch), in_array(from, x, y), {row_bytes, rows, 1}, kind,
              {__func__, CALLER, true, stream});
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x,
                                     size_t from_y, size_t row_bytes, size_t rows,
                                     cudaMemcpyKind kind) {
  return copy(in_array(to, to_x, to_y), in_array(from, from_x, from_y),
              {row_bytes, rows, 1}, kind, {__func__, CALLER});
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return copy_3d(copy, {__func__, CALLER});
}
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copy_3d(copy, {__func__, CALLER, true, stream});
}
cudaError_t cudaMemset3D(cudaPitchedPtr memory, int byte, cudaExtent extent) {
  return fill_box({memory.ptr, memory.pitch, memory.pitch * memory.ysize}, byte, extent,
                  {__func__, CALLER});
}
