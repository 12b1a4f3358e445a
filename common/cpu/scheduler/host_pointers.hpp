// Makes a kernel fault on a pointer to the host's memory, without watching its
// accesses.
#pragma once

#include <utility>
#include <vector>

#include "scheduler/launch.hpp"

namespace stepwise_cpu {

// A word that looks like a host's address may be a number, or a pointer that the kernel
// never follows. So a child process tries the first blocks with such words spoiled, and
// only if it faults on one are they spoiled for the real run, while this object lives.
class HostPointers {
 public:
  explicit HostPointers(Launch& launch);
  HostPointers(const HostPointers&) = delete;
  HostPointers& operator=(const HostPointers&) = delete;
  ~HostPointers();

 private:
  std::vector<std::pair<std::byte*, Address>> originals_;
};

// Whether an access here came from a spoiled pointer.
bool is_spoiled(Address address);

// True in that child. It ends with this call, and says whether it used such a pointer.
bool is_rehearsal();
[[noreturn]] void end_rehearsal(bool used_host_pointer);

// On the host a __device__ array's name is not its address. Such an argument is moved
// into the unmapped gap before the array.
void spoil_variables_passed_by_name(Order& order);

}  // namespace stepwise_cpu
