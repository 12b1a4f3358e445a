// cuBLAS on small whole numbers, so that the order of the sums cannot matter.
#include <cublas_v2.h>

#include <vector>

#include "show.cuh"

cublasHandle_t handle;
constexpr int room = 4096;

#define CHECK(call)                       \
  if (const cublasStatus_t status = call) \
  printf("%s: %s\n", #call, cublasGetStatusName(status))

template <class T>
T* numbers(unsigned seed) {
  std::vector<T> values(room);
  for (T& value : values) {
    seed = seed * 1664525 + 1013904223;
    value = static_cast<T>(static_cast<float>(seed >> 29) - 3);
  }
  T* device = nullptr;
  cudaMalloc(&device, room * sizeof(T));
  CHECK(cublasSetVector(room, sizeof(T), values.data(), 1, device, 1));
  return device;
}

// Shows all of the array, gaps included, and frees it. The sign of a zero is left out.
template <class T>
void report(const char* name, T* device) {
  std::vector<T> values(room);
  CHECK(cublasGetVector(room, sizeof(T), device, 1, values.data(), 1));
  std::vector<float> wide(room);
  for (int i = 0; i < room; ++i) wide[i] = static_cast<float>(values[i]) + 0.0f;
  show(name, wide.data(), room);
  cudaFree(device);
}

template <class In, class Out>
void mixed(const char* name, cudaDataType in, cudaDataType out) {
  const float alpha = 1, beta = 2;
  Out* c = numbers<Out>(3);
  CHECK(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, 16, 24, 8, &alpha,
                     numbers<In>(1), in, 8, numbers<In>(2), in, 8, &beta, c, out, 16,
                     CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  report(name, c);
}

void products() {
  const float alpha = 2, beta = -1, zero = 0;
  const float *a = numbers<float>(1), *b = numbers<float>(2);
  for (const auto first : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    for (const auto second : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      float* c = numbers<float>(3);
      CHECK(cublasSgemm(handle, first, second, 19, 37, 11, &alpha, a, 40, b, 41, &beta,
                        c, 20));
      report("sgemm", c);
    }
    float* y = numbers<float>(3);
    CHECK(cublasSgemv(handle, first, 9, 5, &alpha, a, 10, b, -2, &beta, y, 3));
    report("sgemv", y);
    float* c = numbers<float>(3);
    CHECK(cublasSgeam(handle, first, CUBLAS_OP_N, 9, 5, &alpha, a, 10, &beta, b, 9, c,
                      11));
    report("sgeam", c);
  }

  float* c = numbers<float>(3);
  cudaMemset(c, 0xff, 36 * sizeof(float));  // NaN, which a beta of 0 must not read
  CHECK(cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 3, 4, 5, &alpha, a,
                                  3, 15, b, 5, 0, &zero, c, 3, 12, 3));
  report("batched", c);

  const double one = 1;
  double* wide = numbers<double>(3);
  CHECK(cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 9, 6, 50, &one,
                    numbers<double>(1), 9, numbers<double>(2), 6, &one, wide, 9));
  report("dgemm", wide);

  mixed<float, float>("FP32", CUDA_R_32F, CUDA_R_32F);
  mixed<__half, float>("FP16 to FP32", CUDA_R_16F, CUDA_R_32F);
  mixed<__half, __half>("FP16", CUDA_R_16F, CUDA_R_16F);
  mixed<__nv_bfloat16, float>("BF16 to FP32", CUDA_R_16BF, CUDA_R_32F);
  mixed<__nv_bfloat16, __nv_bfloat16>("BF16", CUDA_R_16BF, CUDA_R_16BF);
}

void vectors() {
  float alpha = 3;
  float *x = numbers<float>(1), *y = numbers<float>(2);
  CHECK(cublasSaxpy(handle, 100, &alpha, x, 2, y, -3));
  alpha = -2;  // the call above has taken its value already
  CHECK(cublasSscal(handle, 50, &alpha, y, 2));
  CHECK(cublasScopy(handle, 10, x, 1, y + 500, 4));

  float dot = 0, length = 0, sum = 0;
  int largest = 0;
  CHECK(cublasSdot(handle, 300, x, 1, y, 1, &dot));
  CHECK(cublasSnrm2(handle, 300, y, 1, &length));
  CHECK(cublasSasum(handle, 300, y, 2, &sum));
  CHECK(cublasIsamax(handle, 300, y, 1, &largest));
  printf("dot %g, nrm2 %.1f, asum %g, amax %d\n", dot, length, sum, largest);

  // One call's result is the next one's alpha, and the host never sees it.
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  CHECK(cublasSetStream(handle, stream));
  CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  CHECK(cublasSdot(handle, 20, x, 1, x, 1, x + 1000));
  CHECK(cublasSaxpy(handle, 20, x + 1000, x, 1, y, 1));
  cudaStreamSynchronize(stream);
  report("vectors", y);

  float corner[6] = {1, 2, 3, 4, 5, 6};
  CHECK(cublasSetMatrix(2, 2, sizeof(float), corner, 3, x, 8));
  CHECK(cublasGetMatrix(3, 2, sizeof(float), x, 8, corner, 3));
  CHECK(cublasGetVector(2, sizeof(float), x + 1, 8, corner, 3));
  show("copies", corner, 6);
}

int main() {
  CHECK(cublasCreate(&handle));
  products();
  vectors();
  CHECK(cublasDestroy(handle));
}
