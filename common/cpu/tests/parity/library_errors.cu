// What arrays, textures, cuBLAS and cuRAND answer to calls that are wrong.
#include <cublas_v2.h>
#include <curand.h>
#include <unistd.h>

#include "show.cuh"

FILE* out;

#define SHOW(name, ...) fprintf(out, "%s: %d\n", name, static_cast<int>(__VA_ARGS__))

void textures() {
  cudaArray_t array = nullptr;
  const cudaChannelFormatDesc three = cudaCreateChannelDesc<float3>();
  const cudaChannelFormatDesc integers = cudaCreateChannelDesc<int>();
  SHOW("three channels", cudaMallocArray(&array, &three, 4, 4));
  SHOW("five faces", cudaMalloc3DArray(&array, &integers, {4, 4, 5}, cudaArrayCubemap));
  SHOW("an array", cudaMallocArray(&array, &integers, 4, 4));
  int host[32] = {};
  SHOW("too many rows",
       cudaMemcpy2DToArray(array, 0, 1, host, 16, 16, 4, cudaMemcpyHostToDevice));
  SHOW("wrong direction",
       cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));

  cudaResourceDesc resource = {};
  resource.res.array.array = array;
  cudaTextureDesc filtered = {}, scaled = {};
  filtered.filterMode = cudaFilterModeLinear;
  scaled.readMode = cudaReadModeNormalizedFloat;
  cudaTextureObject_t texture = 0;
  SHOW("filtered integers",
       cudaCreateTextureObject(&texture, &resource, &filtered, nullptr));
  SHOW("scaled 32 bits",
       cudaCreateTextureObject(&texture, &resource, &scaled, nullptr));
  cudaGetLastError();
}

void blas() {
  cublasHandle_t handle = nullptr;
  float* m = managed<float>(64);
  const float one = 1;
  const auto gemm = [&](cublasOperation_t first, int rows, int lda) {
    return cublasSgemm(handle, first, CUBLAS_OP_N, rows, 2, 3, &one, m, lda, m, 3, &one,
                       m + 32, 4);
  };
  SHOW("no handle", gemm(CUBLAS_OP_N, 4, 4));
  cublasCreate(&handle);
  SHOW("short columns", gemm(CUBLAS_OP_N, 4, 3));
  SHOW("the same, transposed", gemm(CUBLAS_OP_T, 4, 3));
  SHOW("negative size", gemm(CUBLAS_OP_N, -1, 4));
  SHOW("nothing to do", gemm(CUBLAS_OP_N, 0, 4));
  SHOW("transposed in place", cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, &one,
                                          m, 2, &one, m + 32, 2, m, 2));
  SHOW("unlike factors",
       cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, m, CUDA_R_16F, 2,
                    m, CUDA_R_32F, 2, &one, m + 32, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F,
                    CUBLAS_GEMM_DEFAULT));
  cublasDestroy(handle);
}

void generators() {
  curandGenerator_t pseudo = nullptr, quasi = nullptr;
  float* values = managed<float>(4);
  curandCreateGenerator(&pseudo, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGenerator(&quasi, CURAND_RNG_QUASI_DEFAULT);
  SHOW("half a pair", curandGenerateNormal(pseudo, values, 3, 0, 1));
  SHOW("dimensions of XORWOW", curandSetQuasiRandomGeneratorDimensions(pseudo, 2));
  SHOW("a seed for Sobol", curandSetPseudoRandomGeneratorSeed(quasi, 1));
  SHOW("no dimensions", curandSetQuasiRandomGeneratorDimensions(quasi, 0));
  curandSetQuasiRandomGeneratorDimensions(quasi, 2);
  SHOW("half a point", curandGenerateUniform(quasi, values, 3));
}

int main() {
  // cuBLAS prints complaints of its own, which are not part of the record.
  out = fdopen(dup(STDOUT_FILENO), "w");
  if (freopen("/dev/null", "w", stdout) == nullptr) return 1;
  textures();
  blas();
  generators();
}
