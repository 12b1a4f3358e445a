// Graphs, captured and built, and the launches that take a kernel's address.
#include "show.cuh"

__global__ void add(int* to, int amount) { to[threadIdx.x] += amount; }
template <int factor>
static __global__ void scale(int* to) {
  __shared__ int staged[100];
  staged[threadIdx.x] = to[threadIdx.x];
  __syncthreads();
  to[threadIdx.x] = factor * staged[(threadIdx.x + 1) % blockDim.x];
}
__global__ void through_reference(int& to, const int (&from)[2]) { to = from[1]; }

#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

void captured(cudaStream_t stream, cudaStream_t side, cudaEvent_t event) {
  int* values = managed<int>(8);
  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 8, 0, stream>>>(values, 1);
  cudaEventRecord(event, stream);
  cudaStreamWaitEvent(side, event);
  scale<2><<<1, 4, 0, stream>>>(values);
  scale<3><<<1, 4, 0, side>>>(values + 4);
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(stream, event);
  cudaMemcpyAsync(values, values + 7, 4, cudaMemcpyDeviceToDevice, stream);
  SHOW(cudaStreamEndCapture(stream, &graph));
  show("capture runs nothing", values, 8);

  size_t nodes = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  printf("%zu nodes\n", nodes);
  cudaGraphExec_t ready = nullptr;
  SHOW(cudaGraphInstantiate(&ready, graph));
  SHOW(cudaGraphDestroy(graph));
  for (int i = 0; i < 3; ++i) cudaGraphLaunch(ready, side);
  show("three launches", values, 8);
  SHOW(cudaGraphExecDestroy(ready));
}

void built() {
  int* values = managed<int>(8);
  int amount = 5;
  void* arguments[] = {&values, &amount};
  cudaKernelNodeParams kernel{};
  kernel.func = reinterpret_cast<void*>(add);
  kernel.gridDim = 1;
  kernel.blockDim = 8;
  kernel.kernelParams = arguments;

  cudaGraph_t inner = nullptr, outer = nullptr;
  cudaGraphNode_t first = nullptr, second = nullptr, third = nullptr;
  cudaGraphCreate(&inner, 0);
  cudaGraphCreate(&outer, 0);
  SHOW(cudaGraphAddKernelNode(&first, outer, nullptr, 0, &kernel));
  amount = 100;
  SHOW(cudaGraphAddKernelNode(&second, inner, nullptr, 0, &kernel));
  const cudaHostNodeParams host{[](void* data) { *static_cast<int*>(data) *= 2; },
                                values};
  SHOW(cudaGraphAddHostNode(&third, outer, nullptr, 0, &host));
  SHOW(cudaGraphAddChildGraphNode(&second, outer, &first, 1, inner));
  SHOW(cudaGraphAddDependencies(outer, &second, &third, nullptr, 1));

  cudaGraphExec_t ready = nullptr;
  SHOW(cudaGraphInstantiate(&ready, outer, nullptr, nullptr, 0));
  cudaGraphLaunch(ready, nullptr);
  show("built", values, 8);
  amount = 1000;
  SHOW(cudaGraphExecKernelNodeSetParams(ready, first, &kernel));
  cudaGraphLaunch(ready, nullptr);
  show("changed", values, 8);
}

void by_address() {
  int* values = managed<int>(8);
  int amount = 7;
  void* arguments[] = {&values, &amount};
  SHOW(cudaLaunchKernel(reinterpret_cast<void*>(add), 1, 8, arguments, 0, nullptr));
  SHOW(cudaLaunchKernel(scale<5>, 1, 8, arguments));
  SHOW(cudaLaunchCooperativeKernel(add, 1, 2, arguments));
  through_reference<<<1, 1>>>(values[7], reinterpret_cast<int(&)[2]>(*values));
  show("by address", values, 8);

  cudaFuncAttributes facts{};
  SHOW(cudaFuncGetAttributes(&facts, scale<5>));
  printf("%zu static, %d dynamic, %d threads\n", facts.sharedSizeBytes,
         facts.maxDynamicSharedSizeBytes, facts.maxThreadsPerBlock);
}

int main() {
  cudaStream_t stream = nullptr, side = nullptr;
  cudaEvent_t event = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  cudaEventCreate(&event);
  captured(stream, side, event);
  built();
  by_address();
}
