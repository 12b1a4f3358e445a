// cudaMalloc and its kin, and the variables that live in device memory.
#include "runtime/allocation.hpp"

#include <cstring>
#include <utility>

#include "runtime/separation.hpp"
#include "runtime/streams.hpp"
#include "stepwise_cpu/kernel.h"

using namespace stepwise_cpu;

namespace {

thread_local const char* next_name = "";

// Each variable, and the value that it starts with.
std::vector<std::pair<Allocation*, const void*>>& variables() {
  static auto* const all = new std::vector<std::pair<Allocation*, const void*>>;
  return *all;
}

cudaError_t find_to_free(void* pointer, bool pinned, Address caller,
                         Allocation*& found) {
  found = arena::near(address_of(pointer));
  if (found == nullptr || found->data != pointer || found->name != nullptr ||
      (found->space == Space::pinned) != pinned) {
    return misuse(cudaErrorInvalidValue, caller,
                  pinned ? "this pointer did not come from cudaMallocHost"
                         : "this pointer did not come from cudaMalloc");
  }
  // A destructor that runs after cudaDeviceReset gets an error, and does no harm.
  if (found->freed_by_reset) return fail(cudaErrorInvalidValue);
  if (!found->freed && !found->free_is_queued) return cudaSuccess;
  return misuse(cudaErrorInvalidValue, caller, "this memory has been freed already");
}

cudaError_t release(void* pointer, bool pinned, Address caller) {
  if (pointer == nullptr) return status();
  const Lock lock = lock_device();
  Allocation* allocation = nullptr;
  STEPWISE_TRY(find_to_free(pointer, pinned, caller, allocation));
  if (allocation->space >= Space::managed) tasks::note_release();
  STEPWISE_TRY(wait_for_device(caller));
  arena::release(*allocation, caller);
  return cudaSuccess;
}

cudaError_t allocate_now(void** pointer, std::size_t bytes, Space space,
                         Address caller) {
  const char* name = std::exchange(next_name, "");
  if (pointer == nullptr) {
    return misuse(cudaErrorInvalidValue, caller, "pass the address of the pointer");
  }
  *pointer = nullptr;
  if (bytes == 0) return cudaSuccess;
  Allocation* allocation = arena::allocate(bytes, space, nullptr, caller);
  if (allocation == nullptr && tasks::host_is_ahead()) {  // a queued free may make room
    tasks::wait_for_all();
    allocation = arena::allocate(bytes, space, nullptr, caller);
  }
  if (allocation == nullptr) return fail(cudaErrorMemoryAllocation);
  *pointer = allocation->data;
  allocation->label = name;
  if (space != Space::global) std::memset(allocation->data, 0, bytes);
  observer().allocated(*allocation);
  separation::add(*allocation);
  return cudaSuccess;
}

}  // namespace

cudaError_t stepwise_cpu::allocate(void** pointer, std::size_t bytes, Space space,
                                   Address caller) {
  const Lock lock = lock_device();
  STEPWISE_TRY(refuse_during_capture(caller));
  return allocate_now(pointer, bytes, space, caller);
}

void stepwise_cpu::reset_memory(Address caller) {
  arena::release_all(caller);
  separation::begin_device_turn();
  for (const auto& [variable, value] : variables())
    std::memcpy(variable->data, value, variable->bytes);
  separation::end_device_turn();
}

cudaError_t stepwise_cpu::allocate_pitched(void** pointer, std::size_t& pitch,
                                           std::size_t row_bytes, std::size_t rows,
                                           std::size_t slices, Address caller) {
  constexpr std::size_t alignment = 512;
  pitch = (row_bytes + alignment - 1) / alignment * alignment;
  std::size_t bytes = 0;
  if (pitch < row_bytes || __builtin_mul_overflow(pitch, rows, &bytes) ||
      __builtin_mul_overflow(bytes, slices, &bytes)) {
    return fail(cudaErrorMemoryAllocation);
  }
  return allocate(pointer, bytes, Space::global, caller);
}

void stepwise_cpu::note_name(const char* name) { next_name = name; }

void stepwise_cpu::name_memory(const void* pointer, const char* name) {
  Allocation* allocation = arena::near(address_of(pointer));
  if (allocation == nullptr) return;
  allocation->label = name;
  allocation->callers.clear();
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return allocate(pointer, bytes, Space::global, CALLER);
}
cudaError_t cudaMallocAsync(void** pointer, std::size_t bytes, cudaStream_t stream) {
  const Lock lock = lock_device();
  STEPWISE_TRY(status());
  STEPWISE_TRY(resolve(stream, CALLER));
  return allocate_now(pointer, bytes, Space::global, CALLER);
}
cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned) {
  return allocate(pointer, bytes, Space::managed, CALLER);
}
cudaError_t cudaMallocHost(void** pointer, std::size_t bytes, unsigned) {
  return allocate(pointer, bytes, Space::pinned, CALLER);
}
cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned) {
  return allocate(pointer, bytes, Space::pinned, CALLER);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t row_bytes,
                            std::size_t rows) {
  if (pitch == nullptr) return fail(cudaErrorInvalidValue);
  return allocate_pitched(pointer, *pitch, row_bytes, rows, 1, CALLER);
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned) {
  cudaPointerAttributes attributes{};
  cudaPointerGetAttributes(&attributes, host);
  if (attributes.type == cudaMemoryTypeHost) return answer(device, host);
  return misuse(cudaErrorInvalidValue, CALLER, "this is not pinned memory");
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned) {
  const Lock lock = lock_device();
  if (pointer == nullptr || bytes == 0 || arena::contains(address_of(pointer)))
    return misuse(cudaErrorInvalidValue, CALLER, "this is not ordinary host memory");
  if (separation::register_range(address_of(pointer), bytes)) return status();
  return fail(cudaErrorHostMemoryAlreadyRegistered);
}

cudaError_t cudaHostUnregister(void* pointer) {
  const Lock lock = lock_device();
  STEPWISE_TRY(wait_for_device(CALLER));
  if (separation::unregister_range(address_of(pointer))) return cudaSuccess;
  return fail(cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes,
                                     const void* pointer) {
  const Lock lock = lock_device();
  const Allocation* allocation = arena::near(address_of(pointer));
  void* same = const_cast<void*>(pointer);
  cudaPointerAttributes found{cudaMemoryTypeHost, 0, same, same};
  if (allocation == nullptr || !allocation->holds(address_of(pointer), 1)) {
    if (!separation::is_registered(address_of(pointer)))
      found = {cudaMemoryTypeUnregistered, -2, nullptr, same};
  } else if (allocation->space == Space::managed) {
    found.type = cudaMemoryTypeManaged;
  } else if (allocation->space != Space::pinned) {
    found = {cudaMemoryTypeDevice, 0, same, nullptr};
  }
  return answer(attributes, found);
}

cudaError_t cudaFree(void* pointer) { return release(pointer, false, CALLER); }
cudaError_t cudaFreeHost(void* pointer) { return release(pointer, true, CALLER); }

// What a graph allocates and frees stays allocated, for its next launch.
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  if (pointer == nullptr) return status();
  const Lock lock = lock_device();
  const Address caller = CALLER;
  Allocation* allocation = nullptr;
  STEPWISE_TRY(find_to_free(pointer, false, caller, allocation));
  if (is_capturing(stream)) return cudaSuccess;
  allocation->free_is_queued = true;
  const auto run = [=] { arena::release(*allocation, caller); };
  return submit(stream, Work{"cudaFreeAsync", caller, run}.without_results());
}

cudaError_t cudaMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  if (total_bytes != nullptr) *total_bytes = arena::capacity();
  if (free_bytes != nullptr) *free_bytes = arena::capacity() - arena::bytes_in_use();
  return cudaSuccess;
}

void* stepwise_cpu::move_to_device(const char* name, const volatile void* value,
                                   std::size_t bytes, Qualifier qualifier,
                                   bool is_const) {
  Space space = qualifier == Qualifier::constant ? Space::constant : Space::global;
  if (qualifier == Qualifier::managed) space = Space::managed;
  Allocation* allocation = arena::allocate(bytes, space, name, CALLER);
  if (allocation == nullptr) stop(std::string("no memory for the variable ") + name);
  std::memcpy(allocation->data, const_cast<const void*>(value), bytes);
  variables().emplace_back(allocation, const_cast<const void*>(value));
  observer().allocated(*allocation);
  separation::add(*allocation, is_const);
  return allocation->data;
}
