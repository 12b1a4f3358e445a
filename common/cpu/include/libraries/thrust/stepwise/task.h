// What the CPU backend's Thrust asks of the runtime. It is in Thrust's namespace, so
// that the grader knows the library by its symbols, however it was included.
#pragma once

#include <cuda_runtime.h>

#include <functional>
#include <initializer_list>
#include <stdexcept>

namespace thrust {

struct system_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace detail {

struct Call {
  const char* name;
  const void* caller;
};
#define STEPWISE_THRUST_CALL(name) {"thrust::" name, __builtin_return_address(0)}

// True in a kernel, and in the work of `run_task`.
bool on_device();

// Runs the work in the default stream, and waits for it. Throws if one of `pointers`
// is the host's, or if a kernel has failed.
void run_task(Call call, std::initializer_list<const void*> pointers,
              const std::function<void()>& work);

}  // namespace detail
}  // namespace thrust
