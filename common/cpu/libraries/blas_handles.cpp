// cuBLAS's handles and their settings, its statuses, and its copies.
#include "libraries/blas_call.hpp"
#include "libraries/complaints.hpp"
#include "runtime/boxes.hpp"
#include "runtime/errors.hpp"
#include "runtime/handles.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;
using blas::Call;

namespace {

template <class T>
cublasStatus_t get(Call call, cublasHandle_t handle, T cublasContext::* setting,
                   T* to) {
  if (call.require(to != nullptr, "the result is a null pointer"))
    *to = handle->*setting;
  return call.status();
}

cublasStatus_t copy(const Request& request, int rows, int cols, int size,
                    const void* from, int from_step, void* to, int to_step,
                    cudaMemcpyKind kind) {
  Call call(request.name.c_str(), request.caller);
  call.require(rows >= 0 && cols >= 0 && size > 0 && from_step > 0 && to_step > 0,
               "a count is negative, or a size or a step is not positive");
  if (call.failed() || rows == 0 || cols == 0) return call.status();
  const auto bytes = [&](int elements) { return std::size_t{1} * elements * size; };
  const Layout source(from, bytes(from_step)), target(to, bytes(to_step));
  const cudaExtent box{bytes(rows), static_cast<std::size_t>(cols), 1};
  const Layout& device = kind == cudaMemcpyHostToDevice ? target : source;
  const bool copied =
      require_device_range(device.data, span_of(device, box),
                           request.name + ": the device's array", request.caller) &&
      copy_box(target, source, box, kind, request) == cudaSuccess;
  return copied ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

// A vector without gaps is one column, and any other is a column for each element.
cublasStatus_t copy_vector(const Request& request, int n, int size, const void* x,
                           int incx, void* y, int incy, cudaMemcpyKind kind) {
  if (n > 0 && incx == 1 && incy == 1)
    return copy(request, n, 1, size, x, n, y, n, kind);
  return copy(request, 1, n, size, x, incx, y, incy, kind);
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  Call call(__func__, CALLER);
  if (call.require(handle != nullptr, "pass the address of the handle")) {
    *handle = Handles<cublasContext>::adopt();
  }
  return call.status();
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  const Call call(__func__, CALLER, handle);
  if (call.failed()) return call.status();
  wait_for_device(CALLER);  // as cuBLAS does, when it frees its workspace
  Handles<cublasContext>::discard(handle);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion(cublasHandle_t, int* version) {
  Call call(__func__, CALLER);
  if (call.require(version != nullptr, "the result is a null pointer")) {
    *version = CUBLAS_VERSION;
  }
  return call.status();
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  const Call call(__func__, CALLER, handle);
  if (!call.failed()) handle->stream = stream;
  return call.status();
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  Call call(__func__, CALLER, handle);
  if (call.require(mode <= CUBLAS_POINTER_MODE_DEVICE, "unknown mode")) {
    handle->pointer_mode = mode;
  }
  return call.status();
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  Call call(__func__, CALLER, handle);
  const int basic = mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  if (call.require(basic >= 0 && basic <= CUBLAS_TF32_TENSOR_OP_MATH, "unknown mode")) {
    handle->math_mode = mode;
  }
  return call.status();
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  return get({__func__, CALLER, handle}, handle, &cublasContext::stream, stream);
}
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return get({__func__, CALLER, handle}, handle, &cublasContext::pointer_mode, mode);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return get({__func__, CALLER, handle}, handle, &cublasContext::math_mode, mode);
}

const char* cublasGetStatusName(cublasStatus_t status) {
#define NAME(name, number, text) \
  if (status == (number)) return "CUBLAS_STATUS_" #name;
  STEPWISE_CUBLAS_STATUSES(NAME)
  return "unrecognized status";
}

const char* cublasGetStatusString(cublasStatus_t status) {
#define TEXT(name, number, text) \
  if (status == (number)) return text;
  STEPWISE_CUBLAS_STATUSES(TEXT)
  return "unrecognized status";
}

cublasStatus_t cublasSetVector(int n, int size, const void* x, int incx, void* y,
                               int incy) {
  return copy_vector({__func__, CALLER}, n, size, x, incx, y, incy,
                     cudaMemcpyHostToDevice);
}
cublasStatus_t cublasGetVector(int n, int size, const void* x, int incx, void* y,
                               int incy) {
  return copy_vector({__func__, CALLER}, n, size, x, incx, y, incy,
                     cudaMemcpyDeviceToHost);
}
cublasStatus_t cublasSetMatrix(int rows, int cols, int size, const void* A, int lda,
                               void* B, int ldb) {
  return copy({__func__, CALLER}, rows, cols, size, A, lda, B, ldb,
              cudaMemcpyHostToDevice);
}
cublasStatus_t cublasGetMatrix(int rows, int cols, int size, const void* A, int lda,
                               void* B, int ldb) {
  return copy({__func__, CALLER}, rows, cols, size, A, lda, B, ldb,
              cudaMemcpyDeviceToHost);
}
