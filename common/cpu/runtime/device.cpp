#include "runtime/device.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <map>

#include "runtime/errors.hpp"
#include "runtime/observer.hpp"

using namespace stepwise_cpu;

namespace {

constexpr std::size_t kibibyte = 1024;
std::atomic<std::size_t> granted_shared_bytes = 48 * kibibyte;

cudaError_t answer(int* place, int value) {
  if (place == nullptr) return fail(cudaErrorInvalidValue);
  *place = value;
  return cudaSuccess;
}

cudaDeviceProp describe() {
  cudaDeviceProp device{};
  std::snprintf(device.name, sizeof device.name, "CPU backend");
  device.totalGlobalMem = arena::capacity();
  device.totalConstMem = 64 * kibibyte;
  device.sharedMemPerBlock = 48 * kibibyte;
  device.sharedMemPerBlockOptin = 227 * kibibyte;
  device.sharedMemPerMultiprocessor = 228 * kibibyte;
  device.memPitch = 0x7fffffff;
  device.textureAlignment = 512;
  device.major = 8;
  device.multiProcessorCount = 8;
  device.warpSize = 32;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.maxThreadsPerBlock = device.maxThreadsDim[0] = device.maxThreadsDim[1] = 1024;
  device.maxThreadsDim[2] = 64;
  device.maxThreadsPerMultiProcessor = 2048;
  device.maxBlocksPerMultiProcessor = 32;
  device.maxGridSize[0] = 0x7fffffff;
  device.maxGridSize[1] = device.maxGridSize[2] = 65535;
  device.managedMemory = device.unifiedAddressing = device.canMapHostMemory = 1;
  return device;
}

}  // namespace

namespace stepwise_cpu {

const cudaDeviceProp& properties() {
  static const cudaDeviceProp device = describe();
  return device;
}

int resident_blocks_per_multiprocessor(int threads, std::size_t shared_bytes) {
  const cudaDeviceProp& device = properties();
  const auto by_shared = static_cast<int>(device.sharedMemPerMultiprocessor /
                                          std::max<std::size_t>(shared_bytes, 1));
  return std::min({device.maxBlocksPerMultiProcessor, by_shared,
                   device.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32)});
}

std::size_t dynamic_shared_limit() { return granted_shared_bytes; }

}  // namespace stepwise_cpu

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) {
  return answer(version, CUDART_VERSION);
}
cudaError_t cudaRuntimeGetVersion(int* version) {
  return answer(version, CUDART_VERSION);
}
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }

cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceReset() {
  arena::release_all(CALLER);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (properties == nullptr) return fail(cudaErrorInvalidValue);
  *properties = stepwise_cpu::properties();
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (device != 0) return fail(cudaErrorInvalidDevice);
  const cudaDeviceProp& own = properties();
  std::map<cudaDeviceAttr, std::size_t> values{
      {cudaDevAttrMaxThreadsPerBlock, own.maxThreadsPerBlock},
      {cudaDevAttrMaxSharedMemoryPerBlock, own.sharedMemPerBlock},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, own.sharedMemPerBlockOptin},
      {cudaDevAttrMaxThreadsPerMultiProcessor, own.maxThreadsPerMultiProcessor},
      {cudaDevAttrMultiProcessorCount, own.multiProcessorCount},
      {cudaDevAttrWarpSize, own.warpSize},
      {cudaDevAttrComputeCapabilityMajor, own.major},
      {cudaDevAttrComputeCapabilityMinor, own.minor}};
  return answer(value, static_cast<int>(values[attribute]));  // no clocks, bus or cache
}

cudaError_t cudaFuncSetAttribute(const void*, cudaFuncAttribute which, int value) {
  if (which != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  const auto bytes = static_cast<std::size_t>(value);
  if (bytes > properties().sharedMemPerBlockOptin) return fail(cudaErrorInvalidValue);
  granted_shared_bytes = std::max<std::size_t>(granted_shared_bytes, bytes);
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*,
                                                          int threads,
                                                          std::size_t shared_bytes) {
  if (threads < 1) return fail(cudaErrorInvalidValue);
  const bool fits = threads <= properties().maxThreadsPerBlock;
  return answer(blocks,
                fits ? resident_blocks_per_multiprocessor(threads, shared_bytes) : 0);
}

cudaError_t cudaProfilerStart() {
  observer().counting = true;
  return cudaSuccess;
}

cudaError_t cudaProfilerStop() {
  observer().counting = false;
  return cudaSuccess;
}

const char* stepwise_cpu::variant() {
  if (observer().mode == Mode::plain) return "cpu";
  return observer().mode == Mode::check ? "check" : "profile";
}
