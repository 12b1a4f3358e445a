#include "scheduler/shared_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "runtime/device.hpp"
#include "runtime/errors.hpp"
#include "runtime/observer.hpp"
#include "stepwise_cpu/kernel.h"

namespace stepwise_cpu {
namespace {

const char* const dynamic_name = "extern __shared__";

// A card hands out shared memory in pieces, and notices nothing within the last.
constexpr std::size_t piece = 128;
constexpr std::byte unwritten{0xff};

std::size_t rounded(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}
std::size_t whole_pages(std::size_t bytes) {
  return rounded(bytes, sysconf(_SC_PAGESIZE));
}

Allocation& allocate_shared(const char* name, std::size_t bytes) {
  Allocation* allocation = arena::allocate(bytes, Space::shared, name, 0);
  if (allocation == nullptr)
    stop(std::string("no memory for the shared array ") + name);
  return *allocation;
}

// As large as any launch may ask, so that its address never changes.
Allocation& dynamic_allocation() {
  thread_local Allocation& allocation =
      allocate_shared(dynamic_name, properties().sharedMemPerBlockOptin);
  return allocation;
}

}  // namespace

void size_dynamic_shared_memory(std::size_t bytes) {
  Allocation& shared = dynamic_allocation();
  const std::size_t open = whole_pages(bytes);
  if (open != whole_pages(shared.bytes)) {
    mprotect(shared.data, open, PROT_READ | PROT_WRITE);
    mprotect(shared.data + open, shared.mapped_bytes - open, PROT_NONE);
  }
  shared.bytes = bytes;
  std::fill(shared.data + bytes, shared.data + open, unwritten);
}

const Allocation* overrun_dynamic_shared_memory() {
  const Allocation& shared = dynamic_allocation();
  const bool clean =
      shared.is_unwritten(rounded(shared.bytes, piece), whole_pages(shared.bytes));
  return clean ? nullptr : &shared;
}

bool is_dynamic_shared(const Allocation& allocation) {
  return allocation.name == dynamic_name;
}

void* dynamic_shared_memory() { return dynamic_allocation().data; }

// In lockstep, threads stop between finding a static unset and setting it. So several
// may come here for one declaration, and all must get the same memory.
void* shared_variable(const char* name, std::size_t bytes) {
  if (!observer().lockstep) return allocate_shared(name, bytes).data;
  thread_local std::map<Address, void*> by_declaration;
  void*& data = by_declaration[CALLER];
  if (data == nullptr) data = allocate_shared(name, bytes).data;
  return data;
}

}  // namespace stepwise_cpu
