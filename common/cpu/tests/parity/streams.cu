// Which calls wait for which work. The kernel is slow, so that on a card the host sees
// its result only if it has waited.
#include "show.cuh"

__global__ void slow_store(volatile int* to, int value) {
  for (const long long start = clock64(); clock64() - start < 30'000'000;) continue;
  *to = value;
}
__global__ void say(int number) { printf("  kernel %d speaks\n", number); }

volatile int* flag;
int *device, *pinned, *shared_with_host, pageable[2];
cudaStream_t blocking, other, apart;
cudaEvent_t event, later;

#define AFTER(stream, ...)                                                           \
  do {                                                                               \
    *flag = 0;                                                                       \
    slow_store<<<1, 1, 0, stream>>>(flag, 1);                                        \
    __VA_ARGS__;                                                                     \
    printf("%s, then %s: %s\n", #stream, #__VA_ARGS__, *flag ? "done" : "not done"); \
    cudaDeviceSynchronize();                                                         \
  } while (false)

#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

#define FLUSHED_BY(...)                 \
  do {                                  \
    say<<<1, 1>>>(__LINE__);            \
    __VA_ARGS__;                        \
    printf("after %s\n", #__VA_ARGS__); \
    cudaDeviceSynchronize();            \
  } while (false)

void waiting() {
  AFTER(0, (void)0);
  AFTER(0, cudaDeviceSynchronize());
  AFTER(blocking, cudaStreamSynchronize(blocking));
  AFTER(blocking, cudaStreamSynchronize(other));
  AFTER(blocking, cudaStreamSynchronize(0));
  AFTER(apart, cudaStreamSynchronize(0));
  AFTER(0, cudaStreamSynchronize(blocking));
  AFTER(0, cudaEventRecord(event, blocking); cudaEventSynchronize(event));
  AFTER(0, cudaEventRecord(event, apart); cudaEventSynchronize(event));
  AFTER(blocking, cudaEventRecord(event); cudaEventSynchronize(event));
  AFTER(cudaStreamPerThread, cudaStreamSynchronize(cudaStreamPerThread));
  AFTER(apart, cudaEventRecord(event, apart); cudaStreamWaitEvent(other, event);
        cudaStreamSynchronize(other));
  AFTER(apart, cudaStreamQuery(apart));
  AFTER(apart, while (cudaStreamQuery(apart) == cudaErrorNotReady) continue);
  AFTER(0, cudaEventRecord(event); while (cudaEventQuery(event)) continue);
  AFTER(0, while (*flag == 0) continue);
}

void copying() {
  AFTER(0, cudaMemcpy(pageable, device, 4, cudaMemcpyDeviceToHost));
  AFTER(0, cudaMemcpy(pinned, device, 4, cudaMemcpyDeviceToHost));
  AFTER(0, cudaMemcpy(device, pinned, 4, cudaMemcpyHostToDevice));
  AFTER(0, cudaMemcpy(device, pageable, 4, cudaMemcpyHostToDevice));
  AFTER(0, cudaMemcpy(device, device + 1, 4, cudaMemcpyDeviceToDevice));
  AFTER(0, cudaMemcpy(shared_with_host, device, 4, cudaMemcpyDefault));
  AFTER(blocking, cudaMemcpy(pageable, device, 4, cudaMemcpyDeviceToHost));
  AFTER(apart, cudaMemcpy(pageable, device, 4, cudaMemcpyDeviceToHost));
  AFTER(0, cudaMemcpyAsync(pageable, device, 4, cudaMemcpyDeviceToHost));
  AFTER(0, cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDeviceToHost));
  AFTER(0, cudaMemcpyAsync(device, pageable, 4, cudaMemcpyHostToDevice));
  AFTER(0, cudaMemset(device, 0, 4));
  AFTER(0, cudaMemset(pinned, 0, 4));
  AFTER(0, cudaMemset(shared_with_host, 0, 4));
  int* spare = nullptr;
  cudaMalloc(&spare, 4);
  AFTER(apart, cudaFree(spare));

  // A pageable source is read at the call, and a pinned one when its turn comes.
  for (int* source : {pageable, pinned}) {
    *static_cast<volatile int*>(source) = 1;
    slow_store<<<1, 1>>>(flag, 1);
    cudaMemcpyAsync(device, source, 4, cudaMemcpyHostToDevice);
    *static_cast<volatile int*>(source) = 2;
    cudaMemcpy(pageable + 1, device, 4, cudaMemcpyDeviceToHost);
    printf("the copy took %d\n", pageable[1]);
  }
}

void asking() {
  float ms = -1;
  SHOW(cudaStreamQuery(blocking));
  cudaEventRecord(event, blocking);
  slow_store<<<1, 1, 0, blocking>>>(device, 5);
  cudaLaunchHostFunc(blocking, [](void*) { *flag = 7; }, nullptr);
  cudaEventRecord(later, blocking);
  SHOW(cudaStreamQuery(blocking));
  SHOW(cudaGetLastError());
  SHOW(cudaEventQuery(later));
  SHOW(cudaEventSynchronize(later));
  SHOW(cudaEventElapsedTime(&ms, event, later));
  printf("the callback left %d, after at least 10 ms: %d\n", *flag, ms >= 10);
}

void printing() {
  FLUSHED_BY((void)0);
  FLUSHED_BY(cudaStreamSynchronize(0));
  FLUSHED_BY(cudaEventRecord(event); cudaEventSynchronize(event));
  FLUSHED_BY(cudaMemcpy(pageable, device, 4, cudaMemcpyDeviceToHost));
  int* spare = nullptr;
  cudaMalloc(&spare, 4);
  FLUSHED_BY(cudaFree(spare));
}

int main() {
  cudaMallocHost(&pinned, 8);
  flag = pinned + 1;
  cudaMalloc(&device, 8);
  cudaMemset(device, 0, 8);
  shared_with_host = managed<int>(1);
  cudaStreamCreate(&blocking);
  cudaStreamCreate(&other);
  cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  cudaEventCreate(&later);
  // A card loads a kernel at its first launch, which may wait for other work.
  slow_store<<<1, 1>>>(flag, 0);
  cudaDeviceSynchronize();
  waiting();
  copying();
  asking();
  printing();
}
