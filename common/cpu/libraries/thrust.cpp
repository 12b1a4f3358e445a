// Runs one of Thrust's algorithms as a task.
#include "libraries/complaints.hpp"
#include "libraries/thrust/stepwise/task.h"
#include "runtime/errors.hpp"
#include "runtime/queue.hpp"
#include "runtime/separation.hpp"
#include "scheduler/thread.hpp"

using namespace stepwise_cpu;

namespace {

// An empty range may be null, and the end of a range lies just outside it.
bool is_hosts(Address address) {
  return address != 0 && !arena::contains(address) &&
         !separation::is_registered(address) && !separation::is_registered(address - 1);
}

}  // namespace

bool thrust::detail::on_device() {
  const Task* task = tasks::running();
  return current_thread != nullptr || (task != nullptr && !task->work.calls_host);
}

void thrust::detail::run_task(Call call, std::initializer_list<const void*> pointers,
                              const std::function<void()>& work) {
  const Lock lock = lock_device();
  const std::string name = call.name;
  const Address caller = address_of(call.caller);
  for (const void* pointer : pointers) {
    if (!is_hosts(address_of(pointer)) || sticky_error() != cudaSuccess) continue;
    complain(caller, name +
                         " runs on the device, and was given a pointer to the host's "
                         "memory or to a function");
    set_sticky_error(cudaErrorIllegalAddress);
  }
  // The queue could not go on after an exception, and device code has none.
  const auto run = [&]() noexcept { work(); };
  if (const cudaError_t error = submit_and_wait(nullptr, {name, caller, run}))
    throw system_error(name + " failed: " + cudaGetErrorString(error));
}
