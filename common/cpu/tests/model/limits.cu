// Each kernel is held up by one part of a card of two SMs.
#include <cstdio>

constexpr int count = 1 << 19, threads = 256;

__device__ int number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void streaming(const float4* x, float4* y) { y[number()] = x[number()]; }

__global__ void strided(float* y) { y[number() * 8 % 32768] = 1; }

__global__ void add(const float* x, float* y, int n) {
  for (int i = number(); i < n; i += gridDim.x * blockDim.x) y[i] += x[i];
}

__global__ void one_counter(float* y) { atomicAdd(y, 1.0f); }

__global__ void banks(float* y, int stride, int trips) {
  __shared__ float values[1024];
  for (int i = threadIdx.x; i < 1024; i += threads) values[i] = 1;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < trips; ++i) sum += values[threadIdx.x % 32 * stride];
  y[number()] = sum;
}

template <class T>
__global__ void iterate(T* y, T factor, int trips) {
  T value = number();
  for (int i = 0; i < trips; ++i) value = value * factor + 1;
  y[number()] = value;
}

__global__ void count_down(long* sum, int trips) {
  long total = 0;
  for (int i = trips; i > 8; --i) total += i;
  *sum = total;
}

__global__ void nothing() {}

int main() {
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  std::printf("%d %d %zu\n", card.multiProcessorCount, card.l2CacheSize,
              card.sharedMemPerMultiprocessor);
  float *x, *y;
  cudaMalloc(&x, count * sizeof(float));
  cudaMalloc(&y, count * sizeof(float));
  cudaMemset(x, 0, count * sizeof(float));
  cudaMemset(y, 0, count * sizeof(float));
  streaming<<<count / 4 / threads, threads>>>(reinterpret_cast<float4*>(x),
                                              reinterpret_cast<float4*>(y));
  strided<<<256, threads>>>(y);
  add<<<1, 1>>>(x, y, 16384);
  add<<<1, 32>>>(x, y, 16384);
  add<<<16, threads>>>(x, y, 16384);
  one_counter<<<16, threads>>>(y);
  banks<<<16, threads>>>(y, 32, 100);
  banks<<<16, threads>>>(y, 1, 100);
  iterate<<<16, threads>>>(y, 0.5f, 1000);
  iterate<<<16, threads>>>(reinterpret_cast<double*>(y), 0.5, 1000);
  count_down<<<1, 1>>>(reinterpret_cast<long*>(y), 20000);
  nothing<<<1, 32>>>();
  return cudaDeviceSynchronize();
}
