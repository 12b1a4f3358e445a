#include "runtime/device.hpp"

#include <algorithm>
#include <cstdio>

#include "runtime/allocation.hpp"
#include "runtime/errors.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;

// stepwise-cc leaves one of these in each object, and the linker makes a table of them.
struct Build {
  int architecture, stream_per_thread;
};
[[gnu::weak]] extern const Build __start_stepwise_builds[], __stop_stepwise_builds[];

namespace {

constexpr std::size_t kibibyte = 1024;

int largest(int Build::* field) {
  int value = 0;
  for (const Build* one = __start_stepwise_builds; one != __stop_stepwise_builds; ++one)
    value = std::max(value, one->*field);
  return value;
}

cudaDeviceProp describe() {
  cudaDeviceProp device{};
  std::snprintf(device.name, sizeof device.name, "CPU backend");
  device.totalGlobalMem = arena::capacity();
  device.totalConstMem = 64 * kibibyte;
  device.sharedMemPerBlock = 48 * kibibyte;
  device.sharedMemPerBlockOptin = card().shared_kibibytes_of_block * kibibyte;
  device.sharedMemPerMultiprocessor = card().shared_kibibytes * kibibyte;
  device.memPitch = 0x7fffffff;
  device.textureAlignment = 512;
  device.texturePitchAlignment = 32;
  device.major = card().architecture / 10;
  device.minor = card().architecture % 10;
  device.multiProcessorCount = 8;
  device.l2CacheSize = 4096;  // so that small tests reach the code for large inputs
  device.warpSize = 32;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.maxThreadsPerBlock = device.maxThreadsDim[0] = device.maxThreadsDim[1] = 1024;
  device.maxThreadsDim[2] = 64;
  device.maxThreadsPerMultiProcessor = card().threads;
  device.maxBlocksPerMultiProcessor = card().blocks;
  device.maxGridSize[0] = 0x7fffffff;
  device.maxGridSize[1] = device.maxGridSize[2] = 65535;
  device.managedMemory = device.unifiedAddressing = device.canMapHostMemory = 1;
  device.concurrentKernels = device.concurrentManagedAccess = device.cooperativeLaunch =
      1;
  device.memoryPoolsSupported = 1;
  device.asyncEngineCount = 2;
  observer().describe(device);
  device.reservedSharedMemPerBlock =
      device.sharedMemPerMultiprocessor - device.sharedMemPerBlockOptin;
  if (device.major >= 8)
    device.persistingL2CacheMaxSize = device.accessPolicyMaxWindowSize =
        device.l2CacheSize;
  return device;
}

}  // namespace

namespace stepwise_cpu {

const Card& card() { return card_for(largest(&Build::architecture)); }
bool has_stream_per_thread() { return largest(&Build::stream_per_thread) != 0; }

const cudaDeviceProp& properties() {
  static const cudaDeviceProp device = describe();
  return device;
}

int resident_blocks_per_multiprocessor(int threads, std::size_t shared_bytes) {
  const cudaDeviceProp& device = properties();
  shared_bytes += device.reservedSharedMemPerBlock;
  const auto by_shared = static_cast<int>(device.sharedMemPerMultiprocessor /
                                          std::max<std::size_t>(shared_bytes, 1));
  return std::min({device.maxBlocksPerMultiProcessor, by_shared,
                   device.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32)});
}

}  // namespace stepwise_cpu

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) {
  return answer(version, CUDART_VERSION);
}
cudaError_t cudaRuntimeGetVersion(int* version) {
  return answer(version, CUDART_VERSION);
}
cudaError_t cudaDeviceSynchronize() { return wait_for_device(CALLER); }

cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceReset() {
  const Lock lock = lock_device();
  tasks::wait_for_all();
  reset_memory(CALLER);
  set_sticky_error(cudaSuccess);
  return fail(cudaSuccess);
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return device == 0 && peer == 0 ? answer(can, 0) : fail(cudaErrorInvalidDevice);
}
cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) {
  return fail(cudaErrorInvalidDevice);
}
cudaError_t cudaDeviceDisablePeerAccess(int) { return fail(cudaErrorInvalidDevice); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (properties == nullptr) return fail(cudaErrorInvalidValue);
  *properties = stepwise_cpu::properties();
  return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int number) {
  if (number != 0) return fail(cudaErrorInvalidDevice);
  const cudaDeviceProp& device = properties();
#define ANSWER(name, result) \
  if (attribute == cudaDevAttr##name) return answer(value, result);
  STEPWISE_ATTRIBUTES(ANSWER)
  return fail(cudaErrorInvalidValue);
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

Forecast stepwise_cpu::forecast() {
  if (!observer().lockstep) return {};
  const Lock lock = lock_device();
  tasks::hurry_all();
  return observer().forecast();
}
