// Enough of cuBLAS to serve as a reference. Matrices lie column after column.
#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <library_types.h>

#define CUBLAS_API_H_  // programs look for this to learn that cuBLAS is in use
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VERSION 130000

#define STEPWISE_CUBLAS_STATUSES(X)                                                   \
  X(SUCCESS, 0, "success")                                                            \
  X(NOT_INITIALIZED, 1, "the library was not initialized")                            \
  X(ALLOC_FAILED, 3, "the resource allocation failed")                                \
  X(INVALID_VALUE, 7, "an unsupported value or parameter was passed to the function") \
  X(ARCH_MISMATCH, 8,                                                                 \
    "the function requires an architectural feature absent from the device")          \
  X(MAPPING_ERROR, 11, "an access to GPU memory space failed")                        \
  X(EXECUTION_FAILED, 13, "the function failed to launch on the GPU")                 \
  X(INTERNAL_ERROR, 14, "an internal operation failed")                               \
  X(NOT_SUPPORTED, 15, "the requested functionality is not supported")                \
  X(LICENSE_ERROR, 16, "the license check failed")

#define STEPWISE_ENUMERATOR(name, number, text) CUBLAS_STATUS_##name = (number),
enum cublasStatus_t { STEPWISE_CUBLAS_STATUSES(STEPWISE_ENUMERATOR) };
#undef STEPWISE_ENUMERATOR

enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };

// These allow a card to trade digits for speed. Here no sum has fewer than a float's.
enum cublasMath_t {
  CUBLAS_DEFAULT_MATH = 0,
  CUBLAS_TENSOR_OP_MATH = 1,
  CUBLAS_PEDANTIC_MATH = 2,
  CUBLAS_TF32_TENSOR_OP_MATH = 3,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
};
enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC = 65,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC = 71,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
};

using cublasHandle_t = struct cublasContext*;

extern "C" {

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

// Set copies to the device, and Get to the host. `size` is an element's, in bytes.
cublasStatus_t cublasSetVector(int n, int size, const void* x, int incx, void* y,
                               int incy);
cublasStatus_t cublasGetVector(int n, int size, const void* x, int incx, void* y,
                               int incy);
cublasStatus_t cublasSetMatrix(int rows, int cols, int size, const void* A, int lda,
                               void* B, int ldb);
cublasStatus_t cublasGetMatrix(int rows, int cols, int size, const void* A, int lda,
                               void* B, int ldb);

// Each comes for float, as cublasSaxpy, and for double, as cublasDaxpy.
#define STEPWISE_FUNCTIONS(X, small, T)                                                \
  cublasStatus_t cublas##X##axpy(cublasHandle_t, int n, const T* alpha, const T* x,    \
                                 int incx, T* y, int incy);                            \
  cublasStatus_t cublas##X##scal(cublasHandle_t, int n, const T* alpha, T* x,          \
                                 int incx);                                            \
  cublasStatus_t cublas##X##copy(cublasHandle_t, int n, const T* x, int incx, T* y,    \
                                 int incy);                                            \
  cublasStatus_t cublas##X##dot(cublasHandle_t, int n, const T* x, int incx,           \
                                const T* y, int incy, T* result);                      \
  cublasStatus_t cublas##X##nrm2(cublasHandle_t, int n, const T* x, int incx,          \
                                 T* result);                                           \
  cublasStatus_t cublas##X##asum(cublasHandle_t, int n, const T* x, int incx,          \
                                 T* result);                                           \
  cublasStatus_t cublasI##small##amax(cublasHandle_t, int n, const T* x, int incx,     \
                                      int* result);                                    \
  cublasStatus_t cublas##X##gemv(cublasHandle_t, cublasOperation_t trans, int m,       \
                                 int n, const T* alpha, const T* A, int lda,           \
                                 const T* x, int incx, const T* beta, T* y, int incy); \
  cublasStatus_t cublas##X##geam(cublasHandle_t, cublasOperation_t transa,             \
                                 cublasOperation_t transb, int m, int n,               \
                                 const T* alpha, const T* A, int lda, const T* beta,   \
                                 const T* B, int ldb, T* C, int ldc);
STEPWISE_FUNCTIONS(S, s, float)
STEPWISE_FUNCTIONS(D, d, double)
#undef STEPWISE_FUNCTIONS

#define STEPWISE_PRODUCTS(X, T)                                                   \
  cublasStatus_t cublas##X##gemm(cublasHandle_t, cublasOperation_t transa,        \
                                 cublasOperation_t transb, int m, int n, int k,   \
                                 const T* alpha, const T* A, int lda, const T* B, \
                                 int ldb, const T* beta, T* C, int ldc);          \
  cublasStatus_t cublas##X##gemmStridedBatched(                                   \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m,  \
      int n, int k, const T* alpha, const T* A, int lda, long long stride_a,      \
      const T* B, int ldb, long long stride_b, const T* beta, T* C, int ldc,      \
      long long stride_c, int batches);
STEPWISE_PRODUCTS(H, __half)
STEPWISE_PRODUCTS(S, float)
STEPWISE_PRODUCTS(D, double)
#undef STEPWISE_PRODUCTS

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k,
                            const void* alpha, const void* A, cudaDataType type_a,
                            int lda, const void* B, cudaDataType type_b, int ldb,
                            const void* beta, void* C, cudaDataType type_c, int ldc,
                            cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
    int n, int k, const void* alpha, const void* A, cudaDataType type_a, int lda,
    long long stride_a, const void* B, cudaDataType type_b, int ldb, long long stride_b,
    const void* beta, void* C, cudaDataType type_c, int ldc, long long stride_c,
    int batches, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);

}  // extern "C"

// Older programs name the arithmetic by a cudaDataType.
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k,
                            const void* alpha, const void* A, cudaDataType type_a,
                            int lda, const void* B, cudaDataType type_b, int ldb,
                            const void* beta, void* C, cudaDataType type_c, int ldc,
                            cudaDataType compute, cublasGemmAlgo_t algorithm);
