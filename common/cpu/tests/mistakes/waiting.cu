// The host, or a stream, does not wait.
#include "mistakes.cuh"

__global__ void late_squares(int* squares) {
  if (threadIdx.x == 9) dawdle();
  squares[threadIdx.x] = threadIdx.x * threadIdx.x;  // here
}
CASE(managed_without_wait, "--check", "race with the host: byte 36 of squares") {
  int* squares = nullptr;
  cudaMallocManaged(&squares, 32 * sizeof(int));
  squares[9] = 0;
  late_squares<<<1, 32>>>(squares);
  printf("%d\n", squares[9]);  // here
}

CASE(copy_without_wait, "--check", "race with the host: byte 36 of fetched") {
  int *squares = nullptr, *fetched = nullptr;
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  cudaMalloc(&squares, 128);
  cudaMallocHost(&fetched, 128);
  fetched[9] = 0;
  late_squares<<<1, 32, 0, stream>>>(squares);
  cudaMemcpyAsync(fetched, squares, 128, cudaMemcpyDeviceToHost, stream);  // here
  printf("%d\n", fetched[9]);                                              // here
}

CASE(source_changed_too_soon, "", "race with the host") {
  int *source = nullptr, *target = nullptr, fetched = 0;
  cudaMalloc(&target, 128);
  cudaMallocHost(&source, 4);
  *source = 1;
  late_squares<<<1, 32>>>(target);
  cudaMemcpyAsync(target, source, 4, cudaMemcpyHostToDevice);  // here
  *source = 2;                                                 // here
  cudaMemcpy(&fetched, target, 4, cudaMemcpyDeviceToHost);
  printf("%d\n", fetched);
}

__global__ void greet() {
  printf("from the device\n");  // here
}
CASE(printf_without_wait, "cudaDeviceSynchronize", "lost output") { greet<<<1, 1>>>(); }

CASE(event_without_wait, "", "cudaEventSynchronize") {
  cudaEvent_t start = nullptr, stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  int* squares = nullptr;
  cudaMalloc(&squares, 128);
  cudaEventRecord(start);
  late_squares<<<1, 32>>>(squares);
  cudaEventRecord(stop);
  float ms = 0;
  say(cudaEventElapsedTime(&ms, start, stop));  // here
  say(cudaGetLastError());
}

__global__ void late_tally(int* count) {
  dawdle();
  atomicAdd(count, 1);  // here
}
CASE(unordered_streams, "", "race between streams: byte 0 of count") {
  int *count = nullptr, fetched = -1;
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&count, 4);
  cudaMemcpy(count, &fetched, 4, cudaMemcpyHostToDevice);
  late_tally<<<1, 1, 0, stream>>>(count);
  cudaMemcpy(&fetched, count, 4, cudaMemcpyDeviceToHost);  // here
  printf("%d\n", fetched);
}

__global__ void stage(int* to, const int* from, bool late) {
  if (late) dawdle();
  const int value = *from;  // here
  *to = value + 1;          // here
}
CASE(event_not_waited_for, "", "race between streams") {
  int* values = cleared(3);
  cudaStream_t first = nullptr, second = nullptr;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  stage<<<1, 1, 0, first>>>(values + 1, values, true);
  stage<<<1, 1, 0, second>>>(values + 2, values + 1, false);
  cudaDeviceSynchronize();
  printf("%d\n", values[2]);
}

CASE(streams_in_order, "", "") {
  int* values = cleared(6);
  cudaStream_t first = nullptr, second = nullptr;
  cudaEvent_t event = nullptr;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&event);
  stage<<<1, 1, 0, second>>>(values + 3, values, false);
  stage<<<1, 1, 0, first>>>(values + 1, values, true);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event);
  stage<<<1, 1, 0, second>>>(values + 2, values + 1, false);
  stage<<<1, 1>>>(values + 4, values + 2, false);
  values[5] = 9;
  cudaEventSynchronize(event);
  printf("%d", values[1]);
  cudaStreamSynchronize(nullptr);
  printf(" %d %d\n", values[3], values[4]);
}
