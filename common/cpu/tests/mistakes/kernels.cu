// Mistakes, and false alarms, within one launch.
#include "mistakes.cuh"

__global__ void reverse(int* to) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = threadIdx.x;  // here
  __syncthreads();
  to[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}
CASE(shared_size_forgotten, "third argument", "third argument") {
  reverse<<<1, 256>>>(cleared(256));
  say(cudaDeviceSynchronize());
}

__global__ void swap_pairs(int* to) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = threadIdx.x;  // here
  __syncthreads();
  to[threadIdx.x] = staged[threadIdx.x ^ 1];
}
CASE(shared_size_in_elements, "third argument", "third argument") {
  swap_pairs<<<1, 256, 256>>>(cleared(256));
  say(cudaDeviceSynchronize());
}

__global__ void both_kinds(int* to) {
  __shared__ int fixed[256];
  extern __shared__ int staged[];
  fixed[threadIdx.x] = staged[threadIdx.x] = 1;
  __syncthreads();
  *to = fixed[*to] + staged[*to];
}
CASE(shared_over_limit, "", "1024 of static") {
  both_kinds<<<1, 1, 48 * 1024>>>(cleared(1));  // here
  say(cudaGetLastError());
}

__global__ void insist(int value) { assert(value == 1); }
CASE(failed_assertion, "value == 1", "value == 1") {
  insist<<<1, 1>>>(2);
  say(cudaDeviceSynchronize());
}

__global__ void give_up() { __trap(); }
CASE(trap, "__trap", "__trap") {
  give_up<<<1, 1>>>();
  say(cudaDeviceSynchronize());
}

__host__ __device__ int side() {
#if __CUDA_ARCH__ >= 300
  return 1;
#else
  return 0;
#endif
}
__global__ void tell_side(int* to) { *to = side(); }
CASE(arch_macro_on_host, "", "") {
  int* told = cleared(1);
  tell_side<<<1, 1>>>(told);
  cudaDeviceSynchronize();
  printf("device %d, host %d\n", *told, side());
}

__global__ void sum_of_lanes(int* to) {
  int sum = 10;
  for (int apart = 16; apart > 0; apart /= 2)
    sum += __shfl_down_sync(~0U, sum, apart);  // here
  if (threadIdx.x == 0) *to = sum;
}
CASE(shuffle_in_short_block, "--check", "note: a shuffle") {
  sum_of_lanes<<<1, 8>>>(cleared(1));
  say(cudaDeviceSynchronize());
}

__global__ void any_even(int* found) {
  if (threadIdx.x % 2 == 0) *found = 1;  // here
}
CASE(idempotent_flag, "", "note: several threads store the same value") {
  int* found = cleared(1);
  any_even<<<2, 64>>>(found);
  cudaDeviceSynchronize();
  printf("%d\n", *found);
}

__global__ void count_lanes(int* to) {
  __shared__ int counts[2];
  counts[threadIdx.x / 32] = __popc(__ballot_sync(~0U, 1));  // here
  __syncthreads();
  if (threadIdx.x == 0) *to = counts[0] + counts[1];
}
CASE(same_value_warp_store, "", "note: several threads store the same value") {
  int* lanes = cleared(1);
  count_lanes<<<1, 64>>>(lanes);
  cudaDeviceSynchronize();
  printf("%d\n", *lanes);
}

__global__ void count_threads(int* count) {
  *count += 1;  // here
}
CASE(lost_updates, "", "Usual mend: use an atomic") {
  count_threads<<<2, 64>>>(cleared(1));
  say(cudaDeviceSynchronize());
}

__global__ void halve(int* values, int last) {
  const int value = values[min(last, static_cast<int>(threadIdx.x))];  // here
  if (threadIdx.x <= 1U * last) values[threadIdx.x] = value / 2 + 3;   // here
}
CASE(clamped_read_thrown_away, "", "thrown away is harmless") {
  int* values = cleared(5);
  halve<<<1, 32>>>(values, 4);
  cudaDeviceSynchronize();
  printf("%d\n", values[4]);
}

__global__ void first_slots(int* to) {
  __shared__ int slots[32];
  if (threadIdx.x < 4) slots[threadIdx.x] = 5;
  __syncthreads();
  const int value = slots[threadIdx.x];  // here
  if (threadIdx.x < 4) to[threadIdx.x] = value;
}
CASE(unwritten_slots_thrown_away, "", "thrown away is harmless") {
  int* values = cleared(4);
  first_slots<<<1, 32>>>(values);
  cudaDeviceSynchronize();
  printf("%d\n", values[3]);
}
