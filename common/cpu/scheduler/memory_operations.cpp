// What a kernel does to memory through a call: atomics, and copies of several bytes.
#include <algorithm>
#include <cstring>
#include <map>

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_pipeline.h"
#include "runtime/errors.hpp"
#include "scheduler/block.hpp"
#include "stepwise_cpu/async_copy.h"
#include "stepwise_cpu/atomics.h"

using namespace stepwise_cpu;

namespace {

void announce(Thread& thread, const void* pointer, std::size_t bytes, Use use,
              Address code, std::size_t alignment = 1) {
  if (thread.block->launch.mode == Mode::plain || bytes == 0) return;
  const Address address = address_of(pointer);
  if (address % alignment != 0) observer().misaligned(thread, address, alignment, code);
  if (arena::contains(address)) {
    observer().access(thread, address, bytes, use, code, alignment < bytes);
  } else if (!thread.stack.contains(address)) {
    observer().host_memory_access(thread, address, use, code);
  }
}

template <class T>
bool same_bits(T a, T b) {
  std::uint64_t first = 0, second = 0;
  std::memcpy(&first, &a, sizeof a);
  std::memcpy(&second, &b, sizeof b);
  return first == second;
}

template <class T, class Update>
T atomically(T* address, Address code, Update update,
             Atomic kind = std::is_integral_v<T> ? Atomic::integer : Atomic::floating) {
  Thread& thread = this_thread();
  thread.atomic = kind;
  announce(thread, address, sizeof(T), Use::atomic, code, sizeof(T));
  T old{};
  T updated{};
  __atomic_load(address, &old, __ATOMIC_SEQ_CST);
  do {
    updated = static_cast<T>(update(old));
  } while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_SEQ_CST));
  if (same_bits(old, updated)) {
    note_poll(thread, code);
  } else {
    thread.block->note_progress();
    note_trip(thread, code);
  }
  return old;
}

template <class Vector>
Vector add_elements(Vector* address, Vector value, Address code) {
  if (address_of(address) % sizeof value != 0)
    observer().misaligned(this_thread(), address_of(address), sizeof value, code);
  auto elements = std::array<float, sizeof value / sizeof(float)>{};
  std::memcpy(elements.data(), &value, sizeof value);
  auto* target = reinterpret_cast<float*>(address);
  for (float& element : elements)
    element = atomically(target++, code, [&](float old) { return old + element; });
  std::memcpy(&value, elements.data(), sizeof value);
  return value;
}

bool is_shared(const void* pointer) {
  const Allocation* allocation = arena::near(address_of(pointer));
  return allocation != nullptr && allocation->space == Space::shared;
}

// The running block's copies, by the barrier that waits for them.
thread_local std::map<const void*, std::vector<AsyncCopy>> barrier_copies;

void land(Thread& thread, const AsyncCopy& copy) {
  announce(thread, copy.to, copy.bytes, Use::copy_landed, copy.code, copy.bytes);
  const std::size_t copied = copy.bytes - copy.zero_fill;
  if (copied > 0) std::memcpy(copy.to, copy.from, copied);
  std::memset(static_cast<char*>(copy.to) + copied, 0, copy.zero_fill);
}

}  // namespace

#define DEFINE_ATOMIC(function, T, update)                             \
  T function(T* address, T value) {                                    \
    return atomically(address, CALLER,                                 \
                      [&]([[maybe_unused]] T old) { return update; }); \
  }
#define DEFINE_SCOPES(...) STEPWISE_IN_EVERY_SCOPE(DEFINE_ATOMIC, __VA_ARGS__)
STEPWISE_ATOMICS(DEFINE_SCOPES)
DEFINE_ATOMIC(atomicAdd, __half, old + value)
DEFINE_ATOMIC(atomicAdd, __half2, old + value)
DEFINE_ATOMIC(atomicAdd, __nv_bfloat16, old + value)
DEFINE_ATOMIC(atomicAdd, __nv_bfloat162, old + value)

#define DEFINE_VECTOR_SUM(function, T) \
  T function(T* address, T value) { return add_elements(address, value, CALLER); }
STEPWISE_VECTOR_SUMS(DEFINE_VECTOR_SUM)

#define DEFINE_SWAP(function, T)                                               \
  T function(T* address, T expected, T value) {                                \
    observer().about_to_swap(this_thread(), address_of(address));              \
    return atomically(                                                         \
        address, CALLER, [&](T old) { return old == expected ? value : old; }, \
        Atomic::swap);                                                         \
  }
STEPWISE_SWAPS(DEFINE_SWAP)

void __pipeline_memcpy_async(void* to, const void* from, std::size_t bytes,
                             std::size_t zero_fill) {
  Thread& thread = this_thread();
  if ((bytes != 4 && bytes != 8 && bytes != 16) || zero_fill > bytes ||
      !is_shared(to)) {
    const std::string rule =
        "an asynchronous copy moves 4, 8 or 16 bytes into shared memory";
    observer().bad_operands(thread, CALLER, rule);
    if (thread.block->launch.mode != Mode::check) stop(rule);
    abandon(thread);
  }
  announce(thread, from, bytes - zero_fill, Use::read, CALLER, bytes);
  announce(thread, to, bytes, Use::copy_in_flight, CALLER, bytes);
  thread.copies.push_back({to, from, bytes, zero_fill, CALLER, thread.batches});
}

void __pipeline_commit() { ++this_thread().batches; }

void __pipeline_wait_prior(std::size_t newest_batches) {
  Thread& thread = this_thread();
  auto copy = thread.copies.begin();
  for (; copy != thread.copies.end() && copy->batch + newest_batches < thread.batches;
       ++copy) {
    land(thread, *copy);
  }
  thread.copies.erase(thread.copies.begin(), copy);
}

void stepwise_cpu::start_copy(void* to, const void* from, CopySize size, unsigned rank,
                              unsigned threads, const void* barrier) {
  Thread& thread = this_thread();
  const Address promised =
      size.alignment > 1 ? size.alignment : address_of(to) | address_of(from);
  const std::size_t piece = std::size_t{1}
                            << __builtin_ctzll(promised | size.bytes | 16);
  const bool later = is_shared(to) && (barrier == nullptr || is_shared(barrier));
  for (std::size_t at = rank * piece; at < size.bytes; at += threads * piece) {
    const AsyncCopy copy{static_cast<char*>(to) + at,
                         static_cast<const char*>(from) + at,
                         piece,
                         0,
                         CALLER,
                         thread.batches};
    announce(thread, copy.from, piece, Use::read, CALLER, piece);
    announce(thread, copy.to, piece, later ? Use::copy_in_flight : Use::write, CALLER,
             piece);
    if (later) {
      (barrier == nullptr ? thread.copies : barrier_copies[barrier]).push_back(copy);
    } else {
      std::memcpy(copy.to, copy.from, piece);
    }
  }
}

void stepwise_cpu::land_copies(const void* barrier) {
  for (const AsyncCopy& copy : barrier_copies[barrier]) land(this_thread(), copy);
  forget_copies(barrier);
}

void stepwise_cpu::forget_copies(const void* barrier) { barrier_copies.erase(barrier); }

void* stepwise_cpu::memcpy(void* to, const void* from, std::size_t bytes) {
  if (Thread* thread = current_thread) {
    announce(*thread, from, bytes, Use::read, CALLER);
    announce(*thread, to, bytes, Use::write, CALLER);
  }
  return std::memcpy(to, from, bytes);
}

void* stepwise_cpu::memset(void* to, int byte, std::size_t bytes) {
  if (Thread* thread = current_thread) announce(*thread, to, bytes, Use::write, CALLER);
  return std::memset(to, byte, bytes);
}
