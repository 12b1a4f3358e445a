// Accesses that are wrong whatever the other threads do.
#include <vector>

#include "faults.cuh"

__global__ void no_guard(int* out, int n, bool mend) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (mend && i >= n) return;
  out[i] = i;  // here
}
CASE(write_past_end, "out of bounds: 4 bytes at byte 400 of memory (400 bytes)") {
  no_guard<<<2, 64>>>(zeros(100), 100, mend);
}

__global__ void left_neighbour(const int* in, int* out, bool mend) {
  const int i = threadIdx.x;
  if (mend && i == 0) return;
  out[i] = in[i - 1];  // here
}
CASE(read_before_start, "out of bounds: 4 bytes at byte -4") {
  left_neighbour<<<1, 32>>>(zeros(32), zeros(32), mend);
}

__global__ void small_tile(int* out, bool mend) {
  __shared__ int tile[32], next[32];
  if (threadIdx.x < 32) next[threadIdx.x] = 1;
  if (threadIdx.x < (mend ? 32 : 33)) tile[threadIdx.x] = 2;  // here
  __syncthreads();
  out[threadIdx.x] = tile[0] + next[1];
}
CASE(shared_past_end, "out of bounds: 4 bytes at byte 128 of shared array tile") {
  small_tile<<<1, 64>>>(zeros(64), mend);
}

__global__ void dynamic_tile(int* out) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = 1;  // here
  __syncthreads();
  out[threadIdx.x] = staged[0];
}
CASE(dynamic_shared_in_elements, "out of bounds") {
  dynamic_tile<<<1, 64, mend ? 64 * sizeof(int) : 64>>>(zeros(64));
}

__device__ int table[8];
__global__ void count_digits(bool mend) {
  atomicAdd(&table[threadIdx.x % (mend ? 8 : 10)], 1);  // here
}
CASE(atomic_past_variable, "out of bounds: 4 bytes at byte 32 of variable table") {
  count_digits<<<1, 32>>>(mend);
}

__global__ void load_vector(const float* in, float4* out) {
  *out = *reinterpret_cast<const float4*>(in);  // here
}
CASE(misaligned_vector, "misaligned: byte 4 of memory") {
  load_vector<<<1, 1>>>(zeros<float>(16) + (mend ? 4 : 1), zeros<float4>(1));
}

__global__ void carve(double* out, int ints) {
  extern __shared__ int pool[];
  double* wide = reinterpret_cast<double*>(pool + ints);
  wide[threadIdx.x] = 1;  // here
  __syncthreads();
  out[threadIdx.x] = wide[1 - threadIdx.x];
}
CASE(misaligned_shared, "is not a multiple of 8") {
  carve<<<1, 2, 64>>>(zeros<double>(2), mend ? 4 : 3);
}

__global__ void too_late(int* out) {
  out[threadIdx.x] = 1;  // here
}
CASE(use_after_free, "use after free") {
  int* out = zeros(32);
  if (!mend) cudaFree(out);
  too_late<<<1, 32>>>(out);
}

__global__ void from_host(const int* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x];  // here
}
CASE(host_pointer, "host pointer") {
  const std::vector<int> host(32);
  from_host<<<1, 32>>>(mend ? zeros(32) : host.data(), zeros(32));
  cudaDeviceSynchronize();
}

__global__ void to_host_global(double* out) {
  out[threadIdx.x] = 1;  // here
}
CASE(host_global, "host pointer") {
  static double host[32];
  to_host_global<<<1, 32>>>(mend ? zeros<double>(32) : host);
}

__global__ void never_allocated(int* out) {
  out[threadIdx.x] = 2;  // here
}
CASE(null_pointer, "null pointer") {
  never_allocated<<<1, 32>>>(mend ? zeros(32) : nullptr);
}

CASE(device_pointer_on_host, "device pointer on the host") {
  int* values = nullptr;
  mend ? cudaMallocManaged(&values, 4) : cudaMalloc(&values, 4);
  *values = 1;  // here
}

__global__ void accumulate(int* sums) {
  sums[threadIdx.x] += 1;  // here
}
CASE(uninitialised_global, "uninitialised read: byte 64") {
  int* sums = unwritten(32);
  cudaMemset(sums, 0, (mend ? 32 : 16) * sizeof(int));
  accumulate<<<1, 32>>>(sums);
}

__global__ void private_bins(int* out, bool mend) {
  __shared__ int bins[4];
  if (mend && threadIdx.x < 4) bins[threadIdx.x] = 0;
  __syncthreads();
  out[threadIdx.x] = atomicAdd(&bins[threadIdx.x % 4], 1);  // here
}
CASE(uninitialised_shared, "uninitialised read: byte 0 of shared array bins") {
  private_bins<<<1, 32>>>(zeros(32), mend);
}

__global__ void left_by_first_block(int* out, bool mend) {
  __shared__ int scale;
  if (threadIdx.x == 0 && (mend || blockIdx.x == 0)) scale = out[2];
  __syncthreads();
  if (threadIdx.x == 1) out[blockIdx.x] = scale;  // here
}
CASE(shared_from_another_block, "uninitialised read") {
  left_by_first_block<<<2, 32>>>(zeros(3), mend);
}

__global__ void idle() {}
CASE(block_too_large, "illegal launch") {
  idle<<<1, dim3(32, mend ? 32 : 33)>>>();  // here
}

CASE(copy_too_long, "allocation of 16 bytes") {
  int host[8] = {};
  cudaMemcpy(zeros(4), host, mend ? 16 : 32, cudaMemcpyHostToDevice);  // here
}

CASE(variable_copied_as_pointer, "cudaMemcpyFromSymbol") {
  int host[8];
  if (mend) cudaMemcpyFromSymbol(host, table, sizeof host);
  if (!mend) cudaMemcpy(host, table, sizeof host, cudaMemcpyDeviceToHost);  // here
}

CASE(double_free, "freed already") {
  int* memory = zeros(4);
  if (!mend) cudaFree(memory);
  cudaFree(memory);  // here
}
