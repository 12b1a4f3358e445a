// One side uses the other's memory, or more memory than it has.
#include "mistakes.cuh"

__global__ void count_up(int* to) {
  to[threadIdx.x] = threadIdx.x;  // here
}
CASE(heap_in_kernel, "a pointer to host memory", "host pointer") {
  std::vector<int> numbers(32);
  count_up<<<1, 32>>>(numbers.data());
  say(cudaGetLastError());
  say(cudaDeviceSynchronize());
  say(cudaGetLastError());
  say(cudaGetLastError());
  void* more = nullptr;
  say(cudaMalloc(&more, 4));
  count_up<<<1, 32>>>(nullptr);
  say(cudaGetLastError());
  printf("%d\n", numbers[9]);
}

__global__ void set_to_seven(int& number) {
  number = 7;  // here
}
CASE(reference_argument, "a pointer to host memory", "host pointer") {
  int number = 0;
  set_to_seven<<<1, 1>>>(number);
  say(cudaDeviceSynchronize());
}

__global__ void first_of(const int* from, int* to) {
  *to = *from;  // here
}
CASE(constant_of_the_host, "a pointer to host memory", "host pointer") {
  static const int primes[] = {2, 3, 5};
  first_of<<<1, 1>>>(primes, cleared(1));
  say(cudaDeviceSynchronize());
}

__global__ void clear_rows(int** rows) {
  rows[threadIdx.x][0] = 0;  // here
}
CASE(shallow_copy, "a pointer to host memory", "host pointer") {
  int top[4], bottom[4], *rows[] = {top, bottom}, **copied = nullptr;
  cudaMalloc(&copied, sizeof rows);
  cudaMemcpy(copied, rows, sizeof rows, cudaMemcpyHostToDevice);
  clear_rows<<<1, 2>>>(copied);
  say(cudaDeviceSynchronize());
}

struct Mirrored {
  int *on_host, *on_device;
};
__global__ void use_the_right_half(Mirrored array) { *array.on_device += 1; }
CASE(host_pointer_carried_along, "", "") {
  int number = 0;
  const Mirrored array{&number, cleared(1)};
  use_the_right_half<<<1, 1>>>(array);
  say(cudaDeviceSynchronize());
  printf("%d\n", *array.on_device);
}

CASE(registered_memory, "", "") {
  std::vector<int> numbers(32);
  cudaHostRegister(numbers.data(), 128, cudaHostRegisterMapped);
  int* mapped = nullptr;
  cudaHostGetDevicePointer(&mapped, numbers.data(), 0);
  count_up<<<1, 32>>>(mapped);
  say(cudaDeviceSynchronize());
  printf("%d\n", numbers[9]);
  cudaHostUnregister(numbers.data());
}

__device__ int bins[32];
__global__ void fill_bins(int* to) {
  to[threadIdx.x] = 5;  // here
}
CASE(device_array_by_name, "cudaGetSymbolAddress", "cudaGetSymbolAddress") {
  fill_bins<<<1, 32>>>(bins);
  say(cudaDeviceSynchronize());
}

__device__ int total = 1;
__global__ void add_to_total() { total += 10; }
CASE(device_variable_on_host, "", "cudaMemcpyFromSymbol") {
  add_to_total<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%d\n", *static_cast<volatile int*>(&total));  // here
}

CASE(device_pointer_on_host, "the host used a pointer to device", "device pointer") {
  int* numbers = nullptr;
  cudaMalloc(&numbers, 128);
  count_up<<<1, 32>>>(numbers);
  cudaDeviceSynchronize();
  printf("%d\n", numbers[9]);  // here
}

CASE(copy_overruns_host, "", "25 of these 26 bytes") {
  char *from = nullptr, *to = new char[25];
  cudaMalloc(&from, 100);
  cudaMemset(from, 0, 100);
  volatile int bytes = 26;
  char* volatile hidden = to;
  say(cudaMemcpy(hidden, from, bytes, cudaMemcpyDeviceToHost));  // here
}

CASE(copy_overruns_local, "--check", "16 of these 20 bytes") {
  int from[4] = {}, *to = nullptr;
  cudaMalloc(&to, 100);
  say(cudaMemcpy(to, from, 20, cudaMemcpyHostToDevice));  // here
}

__global__ void one_too_many(int* to, unsigned last) {
  if (threadIdx.x <= last) to[threadIdx.x] = 1;  // here
}
CASE(just_past_the_end, "--check", "test the index") {
  int *numbers = nullptr, fetched[20];
  cudaMalloc(&numbers, sizeof fetched);
  one_too_many<<<1, 32>>>(numbers, 20);
  say(cudaMemcpy(fetched, numbers, sizeof fetched, cudaMemcpyDeviceToHost));
}
