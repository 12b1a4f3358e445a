#include "libraries/blas_call.hpp"

#include "libraries/complaints.hpp"
#include "runtime/handles.hpp"
#include "runtime/queue.hpp"

namespace stepwise_cpu::blas {
namespace {

cublasStatus_t status_of(cudaError_t error) {
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace

double Scalar::get() const {
  if (on_device.is_empty()) return value;
  on_device.touch(Use::read);
  return on_device.get(0, 0);
}

Call::Call(const char* name, Address caller, cublasHandle_t handle)
    : Call(name, caller) {
  if (require(Handles<cublasContext>::has(handle),
              "the handle has been destroyed, or did not come from cublasCreate",
              CUBLAS_STATUS_NOT_INITIALIZED)) {
    context_ = *handle;
  }
}

bool Call::require(bool holds, const std::string& otherwise, cublasStatus_t status) {
  if (!failed() && !holds) {
    complain(caller_, name_ + ": " + otherwise);
    status_ = status;
  }
  return !failed();
}

// A card would accept the call, and its kernel would fail later.
void Call::require_range(const void* pointer, std::size_t bytes, const char* name) {
  if (!failed() &&
      !require_device_range(pointer, bytes, name_ + ": " + name, caller_)) {
    status_ = CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

void Call::require_on_device(const Matrix& matrix, const char* name) {
  require_range(matrix.lowest(), matrix.span(), name);
}

void Call::require_by_pointer_mode(const void* pointer, std::size_t bytes,
                                   const char* name) {
  require(pointer != nullptr, std::string(name) + " is a null pointer");
  if (context_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE) {
    return require_range(pointer, bytes, name);
  }
  const Allocation* allocation = arena::near(address_of(pointer));
  require(allocation == nullptr || allocation->space >= Space::managed,
          std::string(name) + " is device memory, and the pointer mode says the host");
}

Scalar Call::scalar(const void* pointer, cudaDataType type, const char* name) {
  require_by_pointer_mode(pointer, size_of(type), name);
  if (failed()) return {};
  const Matrix place = vector(pointer, type, 1, 1);
  if (context_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE) return {0, place};
  return {place.get(0, 0), {}};
}

cublasStatus_t Call::submit(std::function<void()> run) {
  if (failed()) return status_;
  return status_of(
      stepwise_cpu::submit(context_.stream, {name_, caller_, std::move(run)}));
}

cublasStatus_t Call::submit_for(void* result, std::size_t bytes,
                                std::function<void()> run) {
  require_by_pointer_mode(result, bytes, "the result");
  if (failed() || context_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE) {
    return submit(std::move(run));
  }
  return status_of(submit_and_wait(context_.stream, {name_, caller_, std::move(run)}));
}

}  // namespace stepwise_cpu::blas
