// All device memory lies in one reserved range of addresses, with unmapped gaps between
// allocations. An address thus tells which allocation it is in, or has just missed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

namespace stepwise_cpu {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

enum class Space : char { global, constant, shared, managed, pinned };

// What an observer keeps about an allocation.
struct Attachment {
  virtual ~Attachment() = default;
};

struct Allocation {
  std::byte* data = nullptr;
  std::size_t bytes = 0;
  Space space = Space::global;
  bool freed = false;
  std::unique_ptr<Attachment> attachment;

  const char* name = nullptr;  // a variable's; the others have a number and a line
  int number = 0;
  Address allocated_at = 0;
  Address freed_at = 0;
  std::size_t mapped_bytes = 0;
  std::size_t gap_bytes = 0;    // unmapped, on each side
  bool address_given = false;   // by cudaGetSymbolAddress
  bool passed_by_name = false;  // from the host to a kernel
  bool free_is_queued = false;
  bool freed_by_reset = false;
  std::string label = {};             // the pointer's name in the program, or a lab's
  std::vector<Address> callers = {};  // under the checker: those of `allocated_at`

  Address begin() const { return address_of(data); }
  bool is_unwritten(std::size_t first, std::size_t end) const {
    return first == end ||
           (data[first] == std::byte{0xff} &&
            std::memcmp(data + first, data + first + 1, end - first - 1) == 0);
  }
  bool holds(Address address, std::size_t count) const {
    return !freed && address - begin() <= bytes && count <= bytes - (address - begin());
  }
};

namespace arena {

constexpr int granule_bits = 16;

inline Address begin = 0;
inline std::size_t size = 0;
inline Allocation** granules = nullptr;

inline bool contains(Address address) { return address - begin < size; }

// The allocation, live or freed, that the address is in or nearest to, if any.
inline Allocation* near(Address address) {
  return contains(address) ? granules[(address - begin) >> granule_bits] : nullptr;
}

// Null if there is no room. The bytes are all ones: NaN, or -1.
Allocation* allocate(std::size_t bytes, Space space, const char* name, Address caller);

// The addresses are not used again until all others have been.
void release(Allocation& allocation, Address caller);
void release_all(Address caller);

std::size_t capacity();
std::size_t bytes_in_use();

}  // namespace arena
}  // namespace stepwise_cpu
