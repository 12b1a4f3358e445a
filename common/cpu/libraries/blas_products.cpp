// cuBLAS's functions of matrices: gemm in its many forms, gemv and geam.
#include <algorithm>

#include "libraries/blas_call.hpp"
#include "runtime/errors.hpp"

using namespace stepwise_cpu;
using namespace stepwise_cpu::blas;

namespace {

// A matrix as the caller passes it.
struct Argument {
  const void* data;
  cudaDataType type;
  int leading;
  cublasOperation_t operation = CUBLAS_OP_N;
  long long stride = 0;  // to the next of a batch
};

struct Sizes {
  int m, n, k, batches = 1;
};

struct Factors {
  const void* alpha;
  const void* beta;
  cudaDataType type;
};

// `rows` and `cols` are those after the operation.
Matrix operand(Call& call, const Argument& given, int rows, int cols, const char* ld) {
  call.require(given.operation <= CUBLAS_OP_C, "unknown operation");
  call.require(rows >= 0 && cols >= 0, "a size is negative");
  const bool turned = given.operation != CUBLAS_OP_N;
  if (turned) std::swap(rows, cols);
  call.require(given.leading >= std::max(rows, 1),
               std::string(ld) + " is " + std::to_string(given.leading) +
                   ", and must be at least " + std::to_string(std::max(rows, 1)) +
                   ": cuBLAS stores a matrix column after column");
  const Matrix stored = matrix(given.data, given.type, rows, cols, given.leading);
  return turned ? stored.transposed() : stored;
}

cublasStatus_t gemm(Call call, Sizes sizes, Factors factors, Argument A, Argument B,
                    Argument C) {
  const Matrix a = operand(call, A, sizes.m, sizes.k, "lda");
  const Matrix b = operand(call, B, sizes.k, sizes.n, "ldb");
  const Matrix c = operand(call, C, sizes.m, sizes.n, "ldc");
  call.require(sizes.batches >= 0, "the count of batches is negative");
  if (c.is_empty() || sizes.batches == 0) return call.status();
  const Scalar alpha = call.scalar(factors.alpha, factors.type, "alpha");
  const Scalar beta = call.scalar(factors.beta, factors.type, "beta");
  for (int i = 0; i < sizes.batches && !call.failed(); ++i) {
    if (!alpha.is_known_zero()) {
      call.require_on_device(a.moved_by(i * A.stride), "A");
      call.require_on_device(b.moved_by(i * B.stride), "B");
    }
    call.require_on_device(c.moved_by(i * C.stride), "C");
  }
  return call.submit([=] {
    for (int i = 0; i < sizes.batches; ++i) {
      multiply(alpha.get(), a.moved_by(i * A.stride), b.moved_by(i * B.stride),
               beta.get(), c.moved_by(i * C.stride));
    }
  });
}

// The type of alpha and beta.
cudaDataType type_of(cublasComputeType_t compute) {
  if (compute == CUBLAS_COMPUTE_16F || compute == CUBLAS_COMPUTE_16F_PEDANTIC) {
    return CUDA_R_16F;
  }
  const bool wide =
      compute == CUBLAS_COMPUTE_64F || compute == CUBLAS_COMPUTE_64F_PEDANTIC;
  return wide ? CUDA_R_64F : CUDA_R_32F;
}

cublasStatus_t mixed_gemm(Call call, Sizes sizes, Factors factors, Argument A,
                          Argument B, Argument C) {
  const bool all_alike = A.type == factors.type && C.type == factors.type;
  const bool widening = factors.type == CUDA_R_32F && size_of(A.type) == 2 &&
                        (C.type == A.type || C.type == CUDA_R_32F);
  call.require(
      A.type == B.type && (all_alike || widening) && factors.type != CUDA_R_16BF,
      "these types of A, B, C and the arithmetic do not go together",
      CUBLAS_STATUS_NOT_SUPPORTED);
  return gemm(std::move(call), sizes, factors, A, B, C);
}

cublasStatus_t gemv(Call call, int m, int n, Factors factors, Argument A, const void* x,
                    int incx, void* y, int incy) {
  if (A.operation != CUBLAS_OP_N) std::swap(m, n);  // they were those of A as it lies
  const Matrix a = operand(call, A, m, n, "lda");
  call.require(incx != 0 && incy != 0, "incx or incy is 0");
  if (a.is_empty()) return call.status();
  const Matrix in = vector(x, A.type, n, incx), out = vector(y, A.type, m, incy);
  const Scalar alpha = call.scalar(factors.alpha, factors.type, "alpha");
  const Scalar beta = call.scalar(factors.beta, factors.type, "beta");
  call.require_on_device(a, "A");
  call.require_on_device(in, "x");
  call.require_on_device(out, "y");
  return call.submit([=] { multiply(alpha.get(), a, in, beta.get(), out); });
}

cublasStatus_t geam(Call call, int m, int n, Factors factors, Argument A, Argument B,
                    Argument C) {
  const Matrix a = operand(call, A, m, n, "lda");
  const Matrix b = operand(call, B, m, n, "ldb");
  const Matrix c = operand(call, C, m, n, "ldc");
  if (c.is_empty()) return call.status();
  for (const Argument& term : {A, B}) {
    call.require(term.data != C.data ||
                     (term.operation == CUBLAS_OP_N && term.leading == C.leading),
                 "C may be A or B only if that is laid out as C, and not transposed");
  }
  const Scalar alpha = call.scalar(factors.alpha, factors.type, "alpha");
  const Scalar beta = call.scalar(factors.beta, factors.type, "beta");
  if (!alpha.is_known_zero()) call.require_on_device(a, "A");
  if (!beta.is_known_zero()) call.require_on_device(b, "B");
  call.require_on_device(c, "C");
  return call.submit([=] { add(alpha.get(), a, beta.get(), b, c); });
}

}  // namespace

#define DEFINE_PRODUCTS(X, T, type)                                                  \
  cublasStatus_t cublas##X##gemm(cublasHandle_t handle, cublasOperation_t transa,    \
                                 cublasOperation_t transb, int m, int n, int k,      \
                                 const T* alpha, const T* A, int lda, const T* B,    \
                                 int ldb, const T* beta, T* C, int ldc) {            \
    return gemm({__func__, CALLER, handle}, {m, n, k}, {alpha, beta, type},          \
                {A, type, lda, transa}, {B, type, ldb, transb}, {C, type, ldc});     \
  }                                                                                  \
  cublasStatus_t cublas##X##gemmStridedBatched(                                      \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,     \
      int m, int n, int k, const T* alpha, const T* A, int lda, long long stride_a,  \
      const T* B, int ldb, long long stride_b, const T* beta, T* C, int ldc,         \
      long long stride_c, int batches) {                                             \
    return gemm({__func__, CALLER, handle}, {m, n, k, batches}, {alpha, beta, type}, \
                {A, type, lda, transa, stride_a}, {B, type, ldb, transb, stride_b},  \
                {C, type, ldc, CUBLAS_OP_N, stride_c});                              \
  }
DEFINE_PRODUCTS(H, __half, CUDA_R_16F)
DEFINE_PRODUCTS(S, float, CUDA_R_32F)
DEFINE_PRODUCTS(D, double, CUDA_R_64F)

#define DEFINE_OTHERS(X, T, type)                                                    \
  cublasStatus_t cublas##X##gemv(                                                    \
      cublasHandle_t handle, cublasOperation_t trans, int m, int n, const T* alpha,  \
      const T* A, int lda, const T* x, int incx, const T* beta, T* y, int incy) {    \
    return gemv({__func__, CALLER, handle}, m, n, {alpha, beta, type},               \
                {A, type, lda, trans}, x, incx, y, incy);                            \
  }                                                                                  \
  cublasStatus_t cublas##X##geam(cublasHandle_t handle, cublasOperation_t transa,    \
                                 cublasOperation_t transb, int m, int n,             \
                                 const T* alpha, const T* A, int lda, const T* beta, \
                                 const T* B, int ldb, T* C, int ldc) {               \
    return geam({__func__, CALLER, handle}, m, n, {alpha, beta, type},               \
                {A, type, lda, transa}, {B, type, ldb, transb}, {C, type, ldc});     \
  }
DEFINE_OTHERS(S, float, CUDA_R_32F)
DEFINE_OTHERS(D, double, CUDA_R_64F)

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k,
                            const void* alpha, const void* A, cudaDataType type_a,
                            int lda, const void* B, cudaDataType type_b, int ldb,
                            const void* beta, void* C, cudaDataType type_c, int ldc,
                            cublasComputeType_t compute, cublasGemmAlgo_t) {
  return mixed_gemm({__func__, CALLER, handle}, {m, n, k},
                    {alpha, beta, type_of(compute)}, {A, type_a, lda, transa},
                    {B, type_b, ldb, transb}, {C, type_c, ldc});
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k,
                            const void* alpha, const void* A, cudaDataType type_a,
                            int lda, const void* B, cudaDataType type_b, int ldb,
                            const void* beta, void* C, cudaDataType type_c, int ldc,
                            cudaDataType compute, cublasGemmAlgo_t) {
  return mixed_gemm({__func__, CALLER, handle}, {m, n, k}, {alpha, beta, compute},
                    {A, type_a, lda, transa}, {B, type_b, ldb, transb},
                    {C, type_c, ldc});
}

cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
    int n, int k, const void* alpha, const void* A, cudaDataType type_a, int lda,
    long long stride_a, const void* B, cudaDataType type_b, int ldb, long long stride_b,
    const void* beta, void* C, cudaDataType type_c, int ldc, long long stride_c,
    int batches, cublasComputeType_t compute, cublasGemmAlgo_t) {
  return mixed_gemm({__func__, CALLER, handle}, {m, n, k, batches},
                    {alpha, beta, type_of(compute)}, {A, type_a, lda, transa, stride_a},
                    {B, type_b, ldb, transb, stride_b},
                    {C, type_c, ldc, CUBLAS_OP_N, stride_c});
}
