// cuBLAS's functions of vectors, which BLAS calls level 1.
#include <cmath>

#include "libraries/blas_call.hpp"
#include "runtime/errors.hpp"
#include "runtime/queue.hpp"

using namespace stepwise_cpu;
using namespace stepwise_cpu::blas;

namespace {

// To the functions of a single vector, BLAS says, one that runs backwards is empty.
Matrix forwards(const void* x, cudaDataType type, int n, int step) {
  return vector(x, type, step > 0 ? n : 0, step);
}

// y = alpha * x + beta * y
cublasStatus_t update(Call& call, const Scalar& alpha, const Matrix& x, double beta,
                      const Matrix& y) {
  if (y.is_empty()) return call.status();
  call.require_on_device(x, "x");
  call.require_on_device(y, "y");
  return call.submit([=] { add(alpha.get(), x, beta, y, y); });
}

template <class T, class Function>
cublasStatus_t reduce(Call call, const Matrix& x, const Matrix& y, T* result,
                      Function function) {
  call.require_on_device(x, "x");
  call.require_on_device(y, "y");
  return call.submit_for(result, sizeof(T), [=] {
    x.touch(Use::read);
    y.touch(Use::read);
    touch(result, sizeof(T), Use::write);
    *result = static_cast<T>(function(x, y));
  });
}

double dot(const Matrix& x, const Matrix& y) {
  double sum = 0;
  for (long i = 0; i < x.rows; ++i) sum += x.get(i, 0) * y.get(i, 0);
  return sum;
}

// A long double holds the square of any double.
long double length(const Matrix& x, const Matrix&) {
  long double sum = 0;
  for (long i = 0; i < x.rows; ++i) {
    const long double value = x.get(i, 0);
    sum += value * value;
  }
  return std::sqrt(sum);
}

double sum_of_sizes(const Matrix& x, const Matrix&) {
  double sum = 0;
  for (long i = 0; i < x.rows; ++i) sum += std::fabs(x.get(i, 0));
  return sum;
}

// Counted from 1, as in Fortran. The first wins a tie.
long place_of_largest(const Matrix& x, const Matrix&) {
  long best = 0;
  for (long i = 1; i < x.rows; ++i) {
    if (std::fabs(x.get(i, 0)) > std::fabs(x.get(best, 0))) best = i;
  }
  return x.is_empty() ? 0 : best + 1;
}

}  // namespace

#define DEFINE(X, small, T, type)                                                     \
  cublasStatus_t cublas##X##axpy(cublasHandle_t handle, int n, const T* alpha,        \
                                 const T* x, int incx, T* y, int incy) {              \
    Call call(__func__, CALLER, handle);                                              \
    return update(call, call.scalar(alpha, type, "alpha"), vector(x, type, n, incx),  \
                  1, vector(y, type, n, incy));                                       \
  }                                                                                   \
  cublasStatus_t cublas##X##scal(cublasHandle_t handle, int n, const T* alpha, T* x,  \
                                 int incx) {                                          \
    Call call(__func__, CALLER, handle);                                              \
    const Matrix both = forwards(x, type, n, incx);                                   \
    return update(call, call.scalar(alpha, type, "alpha"), both, 0, both);            \
  }                                                                                   \
  cublasStatus_t cublas##X##copy(cublasHandle_t handle, int n, const T* x, int incx,  \
                                 T* y, int incy) {                                    \
    Call call(__func__, CALLER, handle);                                              \
    return update(call, {1, {}}, vector(x, type, n, incx), 0,                         \
                  vector(y, type, n, incy));                                          \
  }                                                                                   \
  cublasStatus_t cublas##X##dot(cublasHandle_t handle, int n, const T* x, int incx,   \
                                const T* y, int incy, T* result) {                    \
    return reduce({__func__, CALLER, handle}, vector(x, type, n, incx),               \
                  vector(y, type, n, incy), result, dot);                             \
  }                                                                                   \
  cublasStatus_t cublas##X##nrm2(cublasHandle_t handle, int n, const T* x, int incx,  \
                                 T* result) {                                         \
    return reduce({__func__, CALLER, handle}, forwards(x, type, n, incx), {}, result, \
                  length);                                                            \
  }                                                                                   \
  cublasStatus_t cublas##X##asum(cublasHandle_t handle, int n, const T* x, int incx,  \
                                 T* result) {                                         \
    return reduce({__func__, CALLER, handle}, forwards(x, type, n, incx), {}, result, \
                  sum_of_sizes);                                                      \
  }                                                                                   \
  cublasStatus_t cublasI##small##amax(cublasHandle_t handle, int n, const T* x,       \
                                      int incx, int* result) {                        \
    return reduce({__func__, CALLER, handle}, forwards(x, type, n, incx), {}, result, \
                  place_of_largest);                                                  \
  }
DEFINE(S, s, float, CUDA_R_32F)
DEFINE(D, d, double, CUDA_R_64F)
