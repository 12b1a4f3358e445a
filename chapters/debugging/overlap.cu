// Squares a list in four chunks, which take turns on two streams.
#include <algorithm>
#include <cstdio>

__global__ void square(float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] *= values[i];
}

int main() {
  constexpr int chunks = 4, each = 1 << 18, count = chunks * each;
  float *host, *device;
  cudaMallocHost(&host, count * sizeof(float));  // pinned, so that copies can overlap
  cudaMalloc(&device, count * sizeof(float));
  std::fill_n(host, count, 3.0f);
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);

  // [chunks]
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const cudaStream_t stream = streams[chunk % 2];
    float *here = host + chunk * each, *there = device + chunk * each;
    cudaMemcpyAsync(there, here, each * sizeof(float), cudaMemcpyHostToDevice, stream);
    square<<<each / 256, 256, 0, stream>>>(there);
    cudaMemcpyAsync(here, there, each * sizeof(float), cudaMemcpyDeviceToHost, stream);
  }
  // [/chunks]

  const bool failed = cudaDeviceSynchronize() != cudaSuccess;
  const long wrong = count - std::count(host, host + count, 9.0f);
  std::printf("%ld wrong\n", wrong);
  return failed || wrong != 0;
}
