#include "scheduler/stacks.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <mutex>
#include <vector>

#include "runtime/errors.hpp"

namespace stepwise_cpu {
namespace {

struct Pool {
  std::mutex mutex;
  std::vector<char*> tops;
  std::size_t made = 0;
};

Pool& pool() {
  static auto* const instance = new Pool;
  return *instance;
}

thread_local std::vector<char*> spares;

// A large frame must not reach across the guard. -fstack-clash-protection sees to that
// for a guard of one page on x86, but on Arm GCC counts on 64 KiB.
std::size_t guard_bytes() {
#ifdef __aarch64__
  return std::size_t{64} << 10;
#else
  return static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#endif
}

// The tops are staggered, or they would all compete for the same cache lines.
char* make_stack(std::size_t number) {
  const std::size_t guard = guard_bytes();
  const std::size_t bytes = guard + Stack::size() + 4096;
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, guard, PROT_NONE) != 0) {
    stop("the host has no memory for another thread's stack");
  }
  return static_cast<char*>(memory) + bytes - number % 48 * 64;
}

}  // namespace

Stack Stack::take() {
  if (spares.empty()) {
    const std::lock_guard lock(pool().mutex);
    if (pool().tops.empty()) pool().tops.push_back(make_stack(pool().made++));
    spares.push_back(pool().tops.back());
    pool().tops.pop_back();
  }
  Stack stack;
  stack.top_ = spares.back();
  spares.pop_back();
  return stack;
}

void Stack::give_back() {
  if (top_ != nullptr) spares.push_back(top_);
  top_ = nullptr;
}

void Stack::share_spares() {
  const std::lock_guard lock(pool().mutex);
  pool().tops.insert(pool().tops.end(), spares.begin(), spares.end());
  spares.clear();
}

}  // namespace stepwise_cpu
