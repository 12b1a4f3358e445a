// A program's own malloc takes the place of the C library's, which ours then calls.
#include "checker/heap.hpp"

#include <cstdlib>
#include <map>
#include <mutex>

#include "scheduler/thread.hpp"

extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void __libc_free(void*);
}

namespace stepwise_cpu {
namespace {

using Blocks = std::map<Address, std::size_t>;

std::mutex mutex;
Blocks* all_blocks = nullptr;
__thread bool inside = false;  // the map allocates too

// What the checker allocates for a kernel's threads is of no interest.
template <class Use>
void with_blocks(Use use) {
  if (inside || current_thread != nullptr) return;
  inside = true;
  {
    const std::lock_guard lock(mutex);
    if (all_blocks == nullptr) all_blocks = new Blocks;
    use(*all_blocks);
  }
  inside = false;
}

void* noted(void* memory, std::size_t bytes) {
  if (memory == nullptr) return nullptr;
  with_blocks([&, first = address_of(memory)](Blocks& blocks) {
    blocks.erase(blocks.lower_bound(first), blocks.upper_bound(first + bytes));
    blocks[first] = bytes;
  });
  return memory;
}

void forget(void* memory) {
  if (memory != nullptr)
    with_blocks([&](Blocks& blocks) { blocks.erase(address_of(memory)); });
}

}  // namespace

std::size_t room_in_heap(Address address) {
  std::size_t room = -1;
  with_blocks([&](const Blocks& blocks) {
    auto block = blocks.upper_bound(address);
    if (block == blocks.begin()) return;
    --block;
    if (address - block->first <= block->second)
      room = block->second - (address - block->first);
  });
  return room;
}

}  // namespace stepwise_cpu

using stepwise_cpu::forget;
using stepwise_cpu::noted;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* malloc(std::size_t bytes) noexcept { return noted(__libc_malloc(bytes), bytes); }

void* calloc(std::size_t count, std::size_t size) noexcept {
  return noted(__libc_calloc(count, size), count * size);
}

void* realloc(void* memory, std::size_t bytes) noexcept {
  forget(memory);
  return noted(__libc_realloc(memory, bytes), bytes);
}

void free(void* memory) noexcept {
  forget(memory);
  __libc_free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
