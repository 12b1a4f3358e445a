// Asking about the device.
#pragma once

#include <cstddef>

#include "stepwise_cpu/errors.h"

struct cudaDeviceProp {
  char name[256];
  std::size_t totalGlobalMem, totalConstMem, memPitch;
  std::size_t textureAlignment, texturePitchAlignment;
  std::size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  std::size_t reservedSharedMemPerBlock;
  int major, minor, multiProcessorCount, warpSize, l2CacheSize, memoryBusWidth;
  int regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3];
  int concurrentKernels, managedMemory, unifiedAddressing, canMapHostMemory;
  int concurrentManagedAccess, pageableMemoryAccess, cooperativeLaunch;
  int memoryPoolsSupported, streamPrioritiesSupported;
  int persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int asyncEngineCount, ECCEnabled, integrated, isMultiGpuBoard, tccDriver;
  int pciBusID, pciDeviceID, pciDomainID;
};

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess,
};

// X(attribute, its value in terms of the `device`)
#define STEPWISE_ATTRIBUTES(X)                                           \
  X(MaxThreadsPerBlock, device.maxThreadsPerBlock)                       \
  X(MaxBlockDimX, device.maxThreadsDim[0])                               \
  X(MaxBlockDimY, device.maxThreadsDim[1])                               \
  X(MaxBlockDimZ, device.maxThreadsDim[2])                               \
  X(MaxGridDimX, device.maxGridSize[0])                                  \
  X(MaxGridDimY, device.maxGridSize[1])                                  \
  X(MaxGridDimZ, device.maxGridSize[2])                                  \
  X(MaxSharedMemoryPerBlock, device.sharedMemPerBlock)                   \
  X(MaxSharedMemoryPerBlockOptin, device.sharedMemPerBlockOptin)         \
  X(MaxSharedMemoryPerMultiprocessor, device.sharedMemPerMultiprocessor) \
  X(ReservedSharedMemoryPerBlock, device.reservedSharedMemPerBlock)      \
  X(TotalConstantMemory, device.totalConstMem)                           \
  X(MaxRegistersPerBlock, device.regsPerBlock)                           \
  X(MaxRegistersPerMultiprocessor, device.regsPerMultiprocessor)         \
  X(MaxThreadsPerMultiProcessor, device.maxThreadsPerMultiProcessor)     \
  X(MaxBlocksPerMultiprocessor, device.maxBlocksPerMultiProcessor)       \
  X(MultiProcessorCount, device.multiProcessorCount)                     \
  X(WarpSize, device.warpSize)                                           \
  X(ComputeCapabilityMajor, device.major)                                \
  X(ComputeCapabilityMinor, device.minor)                                \
  X(L2CacheSize, device.l2CacheSize)                                     \
  X(ClockRate, 1000000) /* in kHz: clock64 counts nanoseconds */         \
  X(MemoryClockRate, 0)                                                  \
  X(GlobalMemoryBusWidth, device.memoryBusWidth)                         \
  X(ComputeMode, cudaComputeModeDefault)                                 \
  X(KernelExecTimeout, 0)                                                \
  X(GpuOverlap, 1)                                                       \
  X(AsyncEngineCount, device.asyncEngineCount)                           \
  X(ConcurrentKernels, device.concurrentKernels)                         \
  X(Integrated, device.integrated)                                       \
  X(EccEnabled, device.ECCEnabled)                                       \
  X(CanMapHostMemory, device.canMapHostMemory)                           \
  X(UnifiedAddressing, device.unifiedAddressing)                         \
  X(ManagedMemory, device.managedMemory)                                 \
  X(ConcurrentManagedAccess, device.concurrentManagedAccess)             \
  X(PageableMemoryAccess, device.pageableMemoryAccess)                   \
  X(CooperativeLaunch, device.cooperativeLaunch)                         \
  X(MemoryPoolsSupported, device.memoryPoolsSupported)

#define STEPWISE_ENUMERATOR(name, value) cudaDevAttr##name,
enum cudaDeviceAttr { STEPWISE_ATTRIBUTES(STEPWISE_ENUMERATOR) };
#undef STEPWISE_ENUMERATOR

cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaRuntimeGetVersion(int* version);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();

// There is one device, so it has no peer.
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);

// The profiler counts no launch between a stop and a start.
extern "C" cudaError_t cudaProfilerStart();
extern "C" cudaError_t cudaProfilerStop();
