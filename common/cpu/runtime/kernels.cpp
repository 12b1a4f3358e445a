// The calls that take a kernel's address.
#include "runtime/kernels.hpp"

#include <algorithm>
#include <cstdio>
#include <map>

#include "runtime/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;

// stepwise-cc writes a row for each kernel, and the linker makes a table of them.
struct KernelRow {
  const void* function;
  const Kernel* kernel;
  std::size_t shared_bytes;
};
[[gnu::weak]] extern const KernelRow __start_stepwise_kernels[],
    __stop_stepwise_kernels[];

namespace {

// By the address of the function, and by that of its description.
std::map<const void*, KernelFacts*>& table() {
  static auto* const all = [] {
    auto* rows = new std::map<const void*, KernelFacts*>;
    for (const auto* row = __start_stepwise_kernels; row != __stop_stepwise_kernels;
         ++row) {
      if (rows->count(row->kernel) > 0) continue;  // a template, seen in another file
      (*rows)[row->function] = (*rows)[row->kernel] =
          new KernelFacts{row->function, row->kernel, row->shared_bytes,
                          properties().sharedMemPerBlock - row->shared_bytes};
    }
    return rows;
  }();
  return *all;
}

template <class Use>
cudaError_t with_kernel(const void* function, Address caller, Use use) {
  const Lock lock = lock_device();
  const auto found = table().find(function);
  if (found != table().end()) return use(*found->second);
  return misuse(cudaErrorInvalidDeviceFunction, caller,
                "this is not a __global__ function");
}

int resident_blocks(const KernelFacts& facts, int threads, std::size_t dynamic_bytes) {
  if (threads > facts.kernel->most_threads || dynamic_bytes > facts.most_dynamic_bytes)
    return 0;
  return resident_blocks_per_multiprocessor(threads,
                                            facts.static_bytes + dynamic_bytes);
}

cudaError_t launch_by_address(const void* function, Configuration& configuration,
                              void** arguments, const void* caller) {
  configuration.caller = caller;
  return with_kernel(function, address_of(caller), [&](const KernelFacts& facts) {
    facts.kernel->call(function, arguments);
    return configuration.error;
  });
}

}  // namespace

KernelFacts& stepwise_cpu::facts_of(const Kernel& kernel) {
  return *table().at(&kernel);
}

std::string stepwise_cpu::advice_on_shared_memory(std::size_t bytes) {
  const auto* larger = std::find_if(cards.begin(), cards.end(), [&](const Card& one) {
    return bytes <= std::size_t{1024} * one.shared_kibibytes_of_block;
  });
  std::string limit = "a block on an sm_" + std::to_string(card().architecture) +
                      " card has " + std::to_string(card().shared_kibibytes_of_block) +
                      " KiB of shared memory";
  if (larger == cards.end()) return limit;
  return limit + "; for " + std::to_string(bytes) + " bytes, compile with -arch=sm_" +
         std::to_string(larger->architecture);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute which,
                                 int value) {
  const Address caller = CALLER;
  return with_kernel(kernel, caller, [&](KernelFacts& facts) {
    if (which != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (value < 0) return fail(cudaErrorInvalidValue);
    const std::size_t total = facts.static_bytes + value;
    if (total <= properties().sharedMemPerBlockOptin)
      return answer(&facts.most_dynamic_bytes, value);
    const std::string advice = advice_on_shared_memory(total);
    if (observer().mode != Mode::check)
      std::fprintf(stderr, "note: %s\n", advice.c_str());
    return misuse(cudaErrorInvalidValue, caller, advice);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return with_kernel(kernel, CALLER, [&](const KernelFacts& facts) {
    return answer(attributes, cudaFuncAttributes{
                                  facts.static_bytes, 0, 0, facts.kernel->most_threads,
                                  0, card().architecture, card().architecture,
                                  static_cast<int>(facts.most_dynamic_bytes)});
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          const void* kernel,
                                                          int threads,
                                                          std::size_t shared_bytes) {
  if (threads < 1) return fail(cudaErrorInvalidValue);
  return with_kernel(kernel, CALLER, [&](const KernelFacts& facts) {
    return answer(blocks, resident_blocks(facts, threads, shared_bytes));
  });
}

// The largest block that keeps the most threads resident. Registers are no limit here.
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                               const void* kernel,
                                               std::size_t shared_bytes,
                                               int most_threads) {
  return with_kernel(kernel, CALLER, [&](const KernelFacts& facts) {
    int size = facts.kernel->most_threads, best_size = 0, best_blocks = 0;
    if (most_threads > 0) size = std::min(size, most_threads);
    for (; size > 0; size = (size - 1) / 32 * 32) {
      const int resident = resident_blocks(facts, size, shared_bytes);
      if (resident * size <= best_blocks * best_size) continue;
      best_size = size;
      best_blocks = resident;
    }
    STEPWISE_TRY(answer(threads, best_size));
    return answer(blocks, best_blocks * properties().multiProcessorCount);
  });
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block,
                             void** arguments, std::size_t shared_bytes,
                             cudaStream_t stream) {
  Configuration configuration(grid, block, shared_bytes, stream);
  return launch_by_address(kernel, configuration, arguments,
                           __builtin_return_address(0));
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block,
                                        void** arguments, std::size_t shared_bytes,
                                        cudaStream_t stream) {
  Configuration configuration(grid, block, shared_bytes, stream);
  configuration.cooperative = true;
  return launch_by_address(kernel, configuration, arguments,
                           __builtin_return_address(0));
}
