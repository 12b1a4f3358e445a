// How the runtime's calls fail.
#pragma once

#include <string>

#include "runtime/arena.hpp"
#include "stepwise_cpu/errors.h"

// The place in the user's code that called the function in which this stands.
#define CALLER ::stepwise_cpu::address_of(__builtin_return_address(0))

// Returns from the function in which it stands, if the call fails.
#define STEPWISE_TRY(call)                      \
  do {                                          \
    const cudaError_t failure = (call);         \
    if (failure != cudaSuccess) return failure; \
  } while (false)

namespace stepwise_cpu {

// Notes the error for cudaGetLastError, and returns it.
cudaError_t fail(cudaError_t error);

// The same for an error that can only be a bug, so that the checker reports it too.
cudaError_t misuse(cudaError_t error, Address caller, const std::string& what);

// After a fault in a kernel, every call fails with that error until the device is
// reset.
cudaError_t sticky_error();
void set_sticky_error(cudaError_t error);

// What a call that has found no fault of its own returns.
cudaError_t status();

// Stores a call's result where the caller asked.
template <class T, class Value>
cudaError_t answer(T* place, Value value) {
  if (place == nullptr) return fail(cudaErrorInvalidValue);
  *place = static_cast<T>(value);
  return cudaSuccess;
}

// Whether the program has ever asked what went wrong.
bool error_was_read();

// These end the program, from any thread; the first with status 3.
[[noreturn]] void stop(const std::string& why);
[[noreturn]] void end_with(int status);

}  // namespace stepwise_cpu
