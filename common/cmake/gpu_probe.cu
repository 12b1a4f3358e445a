// Succeeds only if this toolkit's kernels run on this card. Otherwise it says why not.
#include <cstdio>

static_assert(CUDART_VERSION >= 12000, "CUDA Toolkit 12.0 or later is needed");

__global__ void nothing() {}

int main() {
  nothing<<<1, 1>>>();
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) std::puts(cudaGetErrorString(status));
  return status == cudaSuccess ? 0 : 1;
}
