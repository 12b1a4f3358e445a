// Copies, doubles and fetches three parts of an array, each in a stream of its own.
constexpr int parts = 3, part = 1 << 15;

__global__ void twice(float* values) {
  values[blockIdx.x * blockDim.x + threadIdx.x] *= 2;
}

int main() {
  constexpr std::size_t bytes = part * sizeof(float);
  float *host = nullptr, *values = nullptr;
  cudaMallocHost(&host, parts * bytes);
  cudaMalloc(&values, parts * bytes);
  for (int first = 0; first < parts * part; first += part) {
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaMemcpyAsync(values + first, host + first, bytes, cudaMemcpyDefault, stream);
    twice<<<part / 256, 256, 0, stream>>>(values + first);
    cudaMemcpyAsync(host + first, values + first, bytes, cudaMemcpyDefault, stream);
  }
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
