// The calls that take a kernel's address.
#pragma once

#include "stepwise_cpu/memory_api.h"
#include "stepwise_cpu/vectors.h"

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize,
  cudaFuncAttributePreferredSharedMemoryCarveout,
};
enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};

// Only nvcc knows of registers and local memory, so those are 0.
struct cudaFuncAttributes {
  std::size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion;
  int maxDynamicSharedSizeBytes;
};

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute which,
                                 int value);
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          const void* kernel,
                                                          int threads,
                                                          std::size_t shared_bytes);
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block,
                             void** arguments, std::size_t shared_bytes = 0,
                             cudaStream_t stream = nullptr);
cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block,
                                        void** arguments, std::size_t shared_bytes = 0,
                                        cudaStream_t stream = nullptr);
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                               const void* kernel,
                                               std::size_t shared_bytes = 0,
                                               int most_threads = 0);

// Each also takes the kernel itself.
#define STEPWISE_KERNEL void (*kernel)(Parameters...)

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(STEPWISE_KERNEL, cudaFuncAttribute which, int value) {
  return cudaFuncSetAttribute((const void*)kernel, which, value);
}
template <class... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, STEPWISE_KERNEL) {
  return cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <class... Parameters>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, STEPWISE_KERNEL,
                                                          int threads,
                                                          std::size_t bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel,
                                                       threads, bytes);
}
template <class... Parameters>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                               STEPWISE_KERNEL, std::size_t bytes = 0,
                                               int most = 0) {
  return cudaOccupancyMaxPotentialBlockSize(blocks, threads, (const void*)kernel, bytes,
                                            most);
}
template <class... Parameters>
STEPWISE_INLINE cudaError_t cudaLaunchKernel(STEPWISE_KERNEL, dim3 grid, dim3 block,
                                             void** arguments, std::size_t bytes = 0,
                                             cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, bytes, stream);
}
template <class... Parameters>
STEPWISE_INLINE cudaError_t cudaLaunchCooperativeKernel(STEPWISE_KERNEL, dim3 grid,
                                                        dim3 block, void** arguments,
                                                        std::size_t bytes = 0,
                                                        cudaStream_t stream = nullptr) {
  return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, bytes,
                                     stream);
}

#undef STEPWISE_KERNEL
