// Races between the threads of one block.
#include <cuda_pipeline.h>

#include "faults.cuh"

__global__ void reverse(int* out, bool mend) {
  __shared__ int staged[64];
  staged[threadIdx.x] = out[threadIdx.x];  // here
  if (mend) __syncthreads();
  out[threadIdx.x] = staged[63 - threadIdx.x];  // here
}
CASE(read_after_write, "of shared array staged") {
  reverse<<<1, 64>>>(zeros(64), mend);
}

__global__ void shift(int* out, bool mend) {
  __shared__ int values[65];
  values[threadIdx.x + 1] = 1;
  if (threadIdx.x == 0) values[0] = 1;
  __syncthreads();
  const int next = values[threadIdx.x + 1];  // here
  if (mend) __syncthreads();
  values[threadIdx.x] = next;  // here
  __syncthreads();
  out[threadIdx.x] = values[63 - threadIdx.x];
}
CASE(write_after_read, "race") { shift<<<1, 64>>>(zeros(64), mend); }

__global__ void last_reader_writes(int* out, bool mend) {
  __shared__ int value;
  if (threadIdx.x == 0) value = out[0];
  __syncthreads();
  out[threadIdx.x] = value;  // here
  mend ? __syncthreads() : __syncwarp();
  if (threadIdx.x == 127) value = 2;  // here
  __syncthreads();
  out[threadIdx.x] += value;
}
CASE(one_of_many_readers_writes, "race") {
  last_reader_writes<<<1, 128>>>(zeros(128), mend);
}

__global__ void neighbouring_bytes(char* out, bool mend) {
  __shared__ char letters[64];
  letters[mend ? threadIdx.x : threadIdx.x / 2] = threadIdx.x;  // here
  __syncthreads();
  out[threadIdx.x] = letters[threadIdx.x / 2];
}
CASE(same_byte, "race") { neighbouring_bytes<<<1, 64>>>(zeros<char>(64), mend); }

__global__ void warp_in_step(int* out, bool mend) {
  __shared__ volatile int sums[64];
  sums[threadIdx.x] = sums[threadIdx.x + 32] = 1;
  __threadfence_block();
  __syncthreads();
  for (int distance = 16; distance > 0; distance /= 2) {
    const int sum = sums[threadIdx.x] + sums[threadIdx.x + distance];  // here
    if (mend) __syncwarp();
    sums[threadIdx.x] = sum;  // here
    if (mend) __syncwarp();
  }
  out[threadIdx.x] = sums[threadIdx.x];
}
CASE(volatile_warp_sum, "__syncwarp()") { warp_in_step<<<1, 32>>>(zeros(32), mend); }

__device__ float length_squared(float3 point) {  // by value, straight from the tile
  return point.x * point.x + point.y * point.y + point.z * point.z;
}
__global__ void bodies(float* out, bool mend) {
  __shared__ float3 tile[64];
  tile[threadIdx.x] = make_float3(out[threadIdx.x], 0, 0);  // here
  if (mend) __syncthreads();
  out[threadIdx.x] = length_squared(tile[63 - threadIdx.x]);  // here
}
CASE(struct_passed_by_value, "race") { bodies<<<1, 64>>>(zeros<float>(64), mend); }

__global__ void half_synchronised(int* out, bool mend) {
  __shared__ int values[32];
  values[threadIdx.x] = out[threadIdx.x];  // here
  __syncwarp(mend ? 0xffffffff : 0xffffU << threadIdx.x / 16 * 16);
  out[threadIdx.x] = values[threadIdx.x ^ 16];  // here
}
CASE(syncwarp_mask_too_small, "race") { half_synchronised<<<1, 32>>>(zeros(32), mend); }

__global__ void read_count_early(int* out, bool mend) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  atomicAdd(&count, 1);  // here
  if (mend) __syncthreads();
  if (threadIdx.x == 63) *out = count;  // here
}
CASE(atomic_then_plain_read, "race") { read_count_early<<<1, 64>>>(zeros(1), mend); }

__global__ void running_sum(int* values, bool mend) {
  const int left = threadIdx.x > 0 ? values[threadIdx.x - 1] : 0;  // here
  if (mend) __syncthreads();
  values[threadIdx.x] = left + 1;  // here
}
CASE(global_within_block, "race") { running_sum<<<1, 64>>>(zeros(64), mend); }

template <class T>
__device__ inline void add_to(T* total, T value) {
  *total += value;  // here
}
__global__ void through_helper(int* totals, bool mend) {
  add_to(&totals[mend ? threadIdx.x : 0], 1);
}
CASE(inside_helper, "called from") { through_helper<<<1, 64>>>(zeros(64), mend); }

__global__ void impatient(const int* in, int* out, bool mend) {
  __shared__ int staged[32];
  __pipeline_memcpy_async(&staged[threadIdx.x], &in[threadIdx.x], 4);  // here
  __pipeline_commit();
  __pipeline_wait_prior(mend ? 0 : 1);
  __syncthreads();
  out[threadIdx.x] = staged[31 - threadIdx.x];  // here
}
CASE(copy_not_waited_for, "asynchronous copy") {
  impatient<<<1, 32>>>(zeros(32), zeros(32), mend);
}
