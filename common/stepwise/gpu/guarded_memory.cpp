#include "stepwise/gpu/guarded_memory.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "stepwise/device_buffer.hpp"
#include "stepwise/gpu/poison.hpp"
#include "stepwise/host/memory.hpp"

namespace stepwise {
namespace {

constexpr Index guard_bytes = 16384;

std::shared_ptr<std::byte> allocated_in(Place place, Index bytes) {
  if (place == Place::device) {
    const auto buffer = std::make_shared<DeviceBuffer<std::byte>>(bytes);
    return {buffer, buffer->data()};
  }
  require_host_memory(static_cast<double>(bytes), "an operand");
  if (place == Place::pageable) {
    const auto buffer = std::make_shared<std::vector<std::byte>>(bytes);
    return {buffer, buffer->data()};
  }
  void* memory = nullptr;
  const bool pinned = place == Place::pinned;
  const Index size = std::max<Index>(bytes, 1);
  check(pinned ? cudaMallocHost(&memory, size) : cudaMallocManaged(&memory, size));
  return {static_cast<std::byte*>(memory),
          [pinned](void* own) { return pinned ? cudaFreeHost(own) : cudaFree(own); }};
}

}  // namespace

// The checker knows exact bounds, and needs no guards.
GuardedMemory::GuardedMemory([[maybe_unused]] const char* name, Role role, Place place,
                             Index bytes, Index offset, bool guards)
    : role_(role),
      place_(place),
      bytes_(bytes),
      before_(offset + (guards && !under_checker() ? guard_bytes : 0)),
      after_(before_ - offset),
      memory_(allocated_in(place, before_ + bytes + after_)) {
  poison(memory_.get(), before_ + bytes_ + after_);
#ifdef STEPWISE_CPU_BACKEND
  stepwise_cpu::name_memory(memory_.get(), name);
#endif
}

void GuardedMemory::fill(const void* host) {
  if (role_ == Role::output) return poison(data(), bytes_);
  copy(data(), host, bytes_, true);
}

void GuardedMemory::collect(void* host, Index position, Harm& harm) {
  const std::vector<unsigned char> band(before_, poison_byte);
  const bool intact = under_checker() || (holds(memory_.get(), band.data(), before_) &&
                                          holds(data() + bytes_, band.data(), after_));
  if (!intact) harm.overrun = position;
  if (is_writable(role_)) return copy(host, data(), bytes_, false);
  if (!holds(data(), host, bytes_)) harm.changed = position;
}

void GuardedMemory::poison(std::byte* start, Index bytes) {
  if (place_ == Place::device) return stepwise::poison(start, bytes);
  std::fill_n(start, bytes, std::byte{poison_byte});
}

void GuardedMemory::copy(void* to, const void* from, Index bytes, bool outwards) const {
  if (place_ == Place::device) {
    check(cudaMemcpy(to, from, bytes,
                     outwards ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost));
  } else if (bytes > 0) {
    std::memcpy(to, from, bytes);
  }
}

// A piece at a time, so that the host never holds a second copy of a large operand.
bool GuardedMemory::holds(const std::byte* start, const void* host, Index bytes) const {
  constexpr Index piece_bytes = 1 << 24;
  const auto* expected = static_cast<const std::byte*>(host);
  std::vector<std::byte> piece(std::min(bytes, piece_bytes));
  for (Index done = 0; done < bytes; done += piece_bytes) {
    const Index count = std::min(bytes - done, piece_bytes);
    copy(piece.data(), start + done, count, false);
    if (std::memcmp(piece.data(), expected + done, count) != 0) return false;
  }
  return true;
}

}  // namespace stepwise
