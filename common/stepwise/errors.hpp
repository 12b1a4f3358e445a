// The exit statuses of every example, and the exceptions that lead to them.
#pragma once

#include <stdexcept>

namespace stepwise {

namespace status {
constexpr int verified = 0;
constexpr int wrong_result = 1;
constexpr int bad_input = 2;
constexpr int cuda_error = 3;
constexpr int cannot_run = 77;
}  // namespace status

// A bad flag, file, shape or size: the user can mend it.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The host or the device has too little memory for this input.
struct TooLarge : InputError {
  using InputError::InputError;
};

// A CUDA call or a kernel failed.
struct CudaError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// This machine lacks the GPU or the driver that the program needs.
struct CannotRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// For use in a catch block: explains the exception and returns its exit status.
inline int report_error();

}  // namespace stepwise

#include "stepwise/host/failure.hpp"
