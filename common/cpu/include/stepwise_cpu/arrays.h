// CUDA arrays, which only textures, surfaces and copies can reach, and 3D memory.
#pragma once

#include <cstddef>

#include "stepwise_cpu/channels.h"

// Along x these two count texels if an array takes part, and otherwise bytes.
struct cudaExtent {
  std::size_t width, height, depth;
};
struct cudaPos {
  std::size_t x, y, z;
};

struct cudaPitchedPtr {
  void* ptr;
  std::size_t pitch, xsize, ysize;
};

inline cudaExtent make_cudaExtent(std::size_t width, std::size_t height,
                                  std::size_t depth) {
  return {width, height, depth};
}
inline cudaPos make_cudaPos(std::size_t x, std::size_t y, std::size_t z) {
  return {x, y, z};
}
inline cudaPitchedPtr make_cudaPitchedPtr(void* pointer, std::size_t pitch,
                                          std::size_t width, std::size_t height) {
  return {pointer, pitch, width, height};
}

struct cudaArray;
using cudaArray_t = cudaArray*;
using cudaArray_const_t = const cudaArray*;

constexpr unsigned cudaArrayDefault = 0, cudaArrayLayered = 1;
constexpr unsigned cudaArraySurfaceLoadStore = 2, cudaArrayCubemap = 4;

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                            std::size_t width, std::size_t height = 0,
                            unsigned flags = 0);
cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags = 0);
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent,
                             unsigned* flags, cudaArray_t array);
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array);

// In all of these, x counts bytes.
cudaError_t cudaMemcpyToArray(cudaArray_t to, std::size_t x, std::size_t y,
                              const void* from, std::size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, std::size_t x,
                                std::size_t y, std::size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, std::size_t x, std::size_t y,
                                const void* from, std::size_t pitch,
                                std::size_t row_bytes, std::size_t rows,
                                cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, std::size_t x, std::size_t y,
                                     const void* from, std::size_t pitch,
                                     std::size_t row_bytes, std::size_t rows,
                                     cudaMemcpyKind kind,
                                     cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2DFromArray(void* to, std::size_t pitch, cudaArray_const_t from,
                                  std::size_t x, std::size_t y, std::size_t row_bytes,
                                  std::size_t rows, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, std::size_t pitch,
                                       cudaArray_const_t from, std::size_t x,
                                       std::size_t y, std::size_t row_bytes,
                                       std::size_t rows, cudaMemcpyKind kind,
                                       cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, std::size_t to_x, std::size_t to_y,
                                     cudaArray_const_t from, std::size_t from_x,
                                     std::size_t from_y, std::size_t row_bytes,
                                     std::size_t rows,
                                     cudaMemcpyKind kind = cudaMemcpyDeviceToDevice);

// Each end is an array or a pointer, and the other of the two is null.
struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent);
cudaError_t cudaMemset3D(cudaPitchedPtr memory, int byte, cudaExtent extent);
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy,
                              cudaStream_t stream = nullptr);
