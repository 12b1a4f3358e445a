// What the runtime answers to calls that are wrong.
#include "show.cuh"

__global__ void idle() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void other() {}
__global__ void with_static(int* out) {
  __shared__ int staged[256];
  staged[threadIdx.x] = 1;
  __syncthreads();
  if (out != nullptr) *out = staged[*out];
}
__device__ int variable;

#define SHOW(...)                                                           \
  do {                                                                      \
    __VA_ARGS__;                                                            \
    const cudaError_t error = cudaGetLastError();                           \
    printf("%s: %d %s, %s\n", #__VA_ARGS__, error, cudaGetErrorName(error), \
           cudaGetErrorString(error));                                      \
  } while (false)

int main() {
  SHOW(idle<<<1, 1024>>>());
  SHOW(idle<<<1, 1025>>>());
  SHOW(idle<<<1, dim3(32, 33)>>>());
  SHOW(idle<<<1, dim3(1, 1, 65)>>>());
  SHOW(idle<<<0, 1>>>());
  SHOW(idle<<<1, 0>>>());
  SHOW(idle<<<dim3(1, 65536), 1>>>());
  SHOW(bounded<<<1, 65>>>());
  SHOW(idle<<<1, 1, 49152>>>());
  SHOW(idle<<<1, 1, 49153>>>());
  SHOW(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
  SHOW(idle<<<1, 1, 65536>>>());
  SHOW(
      cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  SHOW(other<<<1, 1, 65536>>>());
  SHOW(with_static<<<1, 1, 48128>>>(nullptr));
  SHOW(with_static<<<1, 1, 48129>>>(nullptr));
  const auto most = cudaFuncAttributeMaxDynamicSharedMemorySize;
  SHOW(cudaFuncSetAttribute(with_static, most, 226 * 1024));
  SHOW(cudaFuncSetAttribute(with_static, most, 226 * 1024 + 1));
  SHOW(cudaFuncSetAttribute(idle, most, 100));
  SHOW(idle<<<1, 1, 101>>>());
  SHOW(cudaLaunchCooperativeKernel(other, 100000, 1024, nullptr));

  int host[4] = {};
  int* device = nullptr;
  SHOW(cudaMalloc(&device, size_t{1} << 50));
  SHOW(cudaMalloc(&device, 8));
  SHOW(cudaMemcpy(device, host, 16, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(host, device, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, host, 8, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, host, 8, cudaMemcpyDefault));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(device, 4, host, 4, 8, 1, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(host, 0, 4));
  SHOW(cudaMemcpyToSymbol(variable, host, 8));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaFree(host));
  SHOW(cudaFree(device + 1));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaSetDevice(99));

  cudaEvent_t event = nullptr;
  float ms = 0;
  cudaEventCreate(&event);
  SHOW(cudaEventElapsedTime(&ms, event, event));
  SHOW(cudaEventQuery(event));

  cudaStream_t stream = nullptr, side = nullptr;
  cudaGraph_t graph = nullptr;
  const auto mode = cudaStreamCaptureModeGlobal;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  SHOW(cudaStreamBeginCapture(nullptr, mode));
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaStreamBeginCapture(stream, mode); cudaStreamSynchronize(stream));
  SHOW(idle<<<1, 1, 0, stream>>>());
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaStreamBeginCapture(stream, mode); idle<<<1, 1>>>());
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaStreamBeginCapture(stream, mode); cudaMalloc(&device, 8));
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaStreamBeginCapture(stream, mode); cudaDeviceSynchronize());
  SHOW(cudaStreamEndCapture(stream, &graph));
  cudaStreamBeginCapture(stream, mode);
  cudaEventRecord(event, stream);
  cudaStreamWaitEvent(side, event);
  idle<<<1, 1, 0, side>>>();
  SHOW(cudaStreamEndCapture(stream, &graph));
}
