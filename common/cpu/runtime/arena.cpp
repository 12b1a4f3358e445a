#include "runtime/arena.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include "runtime/errors.hpp"
#include "runtime/separation.hpp"

namespace stepwise_cpu::arena {
namespace {

constexpr std::size_t granule = std::size_t{1} << granule_bits;

// Null if the system refuses.
void* reserve(std::size_t bytes, int protection) {
  void* memory = mmap(nullptr, bytes, protection,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory == MAP_FAILED ? nullptr : memory;
}

struct Span {
  std::size_t granules = 0;
  Allocation allocation;
};

struct Arena {
  std::mutex mutex;
  std::byte* base = nullptr;
  std::map<std::size_t, Span> spans;  // by first granule
  std::size_t cursor = 0;
  std::size_t in_use = 0;
  int numbered = 0;

  Arena() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    std::size_t bytes = std::size_t{1} << 37;
    while (bytes > limit.rlim_cur / 4) bytes /= 2;
    for (; bytes >= granule; bytes /= 2) {
      base = static_cast<std::byte*>(reserve(bytes, PROT_NONE));
      if (base != nullptr) break;
    }
    granules = static_cast<Allocation**>(
        reserve(bytes / granule * sizeof(void*), PROT_READ | PROT_WRITE));
    if (base == nullptr || granules == nullptr)
      stop("cannot reserve addresses for device memory");
    begin = address_of(base);
    size = bytes;
  }

  // Moves the cursor to a run of free granules, and forgets what was freed there.
  bool find_room(std::size_t count) {
    for (int lap = 0; lap < 2; ++lap, cursor = 0) {
      for (auto next = spans.lower_bound(cursor); cursor + count <= size / granule;) {
        if (next == spans.end() || next->first >= cursor + count) return true;
        if (next->second.allocation.freed) {
          std::fill_n(granules + next->first, next->second.granules, nullptr);
          next = spans.erase(next);
        } else {
          cursor = next->first + next->second.granules;
          ++next;
        }
      }
    }
    return false;
  }

  void release(Allocation& allocation, Address caller) {
    separation::remove(allocation);
    madvise(allocation.data, allocation.mapped_bytes, MADV_DONTNEED);
    mprotect(allocation.data, allocation.mapped_bytes, PROT_NONE);
    allocation.freed = true;
    allocation.freed_at = caller;
    allocation.attachment.reset();
    in_use -= allocation.bytes;
  }
};

// Never destroyed, because destructors of static objects may free memory.
Arena& the_arena() {
  static auto* const instance = new Arena;
  return *instance;
}

}  // namespace

Allocation* allocate(std::size_t bytes, Space space, const char* name, Address caller) {
  Arena& self = the_arena();
  const std::lock_guard lock(self.mutex);
  if (bytes > capacity() || self.in_use + bytes > capacity()) return nullptr;

  // A gap on each side, wide enough that an index twice too large still falls in it.
  const std::size_t inner = bytes / granule + 1;
  const std::size_t gap = std::min<std::size_t>(2 * inner, 1024);
  if (!self.find_room(gap + inner + gap)) return nullptr;
  std::byte* data = self.base + (self.cursor + gap) * granule;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t mapped = (bytes + page - 1) / page * page;
  if (mprotect(data, mapped, PROT_READ | PROT_WRITE) != 0) return nullptr;
  std::memset(data, 0xff, mapped);

  Span& span = self.spans[self.cursor];
  const int number = name == nullptr ? ++self.numbered : 0;
  span = {gap + inner + gap,
          {data, bytes, space, false, nullptr, name, number, caller, 0, mapped,
           gap * granule}};
  std::fill_n(granules + self.cursor, span.granules, &span.allocation);
  self.cursor += span.granules;
  self.in_use += bytes;
  return &span.allocation;
}

void release(Allocation& allocation, Address caller) {
  const std::lock_guard lock(the_arena().mutex);
  the_arena().release(allocation, caller);
}

void release_all(Address caller) {
  const std::lock_guard lock(the_arena().mutex);
  for (auto& [first, span] : the_arena().spans) {
    if (span.allocation.name == nullptr && !span.allocation.freed) {
      span.allocation.freed_by_reset = true;
      the_arena().release(span.allocation, caller);
    }
  }
}

// Half of the host's memory: a program also holds its data on the host.
std::size_t capacity() {
  the_arena();
  const auto physical =
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(physical, size) / 2;
}

std::size_t bytes_in_use() {
  const std::lock_guard lock(the_arena().mutex);
  return the_arena().in_use;
}

}  // namespace stepwise_cpu::arena
