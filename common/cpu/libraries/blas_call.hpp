// What all of cuBLAS's functions do: check their arguments, and queue their work.
#pragma once

#include <cublas_v2.h>

#include <functional>
#include <string>

#include "libraries/matrices.hpp"

struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;
};

namespace stepwise_cpu::blas {

// Alpha or beta. The host's is read during the call, and the device's when work runs.
struct Scalar {
  double value = 0;
  Matrix on_device;

  bool is_known_zero() const { return on_device.is_empty() && value == 0; }
  double get() const;
};

// The first check that fails sets the status, and all that follows it does nothing.
class Call {
 public:
  Call(const char* name, Address caller) : name_(name), caller_(caller) {}
  Call(const char* name, Address caller, cublasHandle_t handle);

  cublasStatus_t status() const { return status_; }
  bool failed() const { return status_ != CUBLAS_STATUS_SUCCESS; }

  bool require(bool holds, const std::string& otherwise,
               cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE);
  void require_on_device(const Matrix& matrix, const char* name);
  Scalar scalar(const void* pointer, cudaDataType type, const char* name);

  cublasStatus_t submit(std::function<void()> run);

  // For work that writes one value to `result`. If that is the host's, the call waits.
  cublasStatus_t submit_for(void* result, std::size_t bytes, std::function<void()> run);

 private:
  void require_by_pointer_mode(const void* pointer, std::size_t bytes,
                               const char* name);
  void require_range(const void* pointer, std::size_t bytes, const char* name);

  std::string name_;
  Address caller_;
  cublasContext context_;
  cublasStatus_t status_ = CUBLAS_STATUS_SUCCESS;
};

}  // namespace stepwise_cpu::blas
