// Races between blocks.
#include "faults.cuh"

__global__ void lost_update(int* total, bool mend) {
  if (mend) atomicAdd(total, 1);
  if (!mend) *total += 1;  // here
}
CASE(sum_without_atomic, "use an atomic") { lost_update<<<4, 1>>>(zeros(1), mend); }

__global__ void barrier_is_local(int* values, int* out, bool mend) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i;  // here
  __syncthreads();
  out[i] = values[i ^ (mend ? 1 : 32)];  // here
}
CASE(barrier_across_blocks, "no barrier joins blocks") {
  barrier_is_local<<<2, 32>>>(zeros(64), zeros(64), mend);
}

__global__ void publish(int* data, int* flag, bool mend) {
  if (blockIdx.x == 1) {
    data[0] = 7;  // here
    if (mend) __threadfence();
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) continue;
    __threadfence();
    data[1] = data[0];  // here
  }
}
CASE(flag_without_fence, "race") { publish<<<2, 1>>>(zeros(2), zeros(1), mend); }

__global__ void publish_nearby(int* data, volatile int* flag, bool mend) {
  if (blockIdx.x == 0) {
    data[0] = 7;  // here
    mend ? __threadfence() : __threadfence_block();
    *flag = 1;
  } else {
    while (*flag == 0) continue;
    __threadfence();
    data[1] = data[0];  // here
  }
}
CASE(fence_too_narrow, "race") { publish_nearby<<<2, 1>>>(zeros(2), zeros(1), mend); }

__global__ void last_block_reads(int* parts, unsigned* done, int* out, bool mend) {
  parts[blockIdx.x * 64 + threadIdx.x] = 1;  // here
  if (mend) __syncthreads();
  if (threadIdx.x != 0) return;
  __threadfence();
  if (atomicInc(done, 2) != 1) return;
  __threadfence();
  *out = parts[63] + parts[127];  // here
}
CASE(fence_for_one_thread_only, "race") {
  last_block_reads<<<2, 64>>>(zeros(128), zeros<unsigned>(1), zeros(1), mend);
}

__global__ void unlock_early(int* lock, int* total, bool mend) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  __threadfence();
  if (!mend) atomicExch(lock, 0);
  *total += 1;  // here
  __threadfence();
  if (mend) atomicExch(lock, 0);
}
CASE(work_outside_lock, "race") { unlock_early<<<3, 1>>>(zeros(1), zeros(1), mend); }
