// Ends in the way that its argument names, or launches more than a page can hold.
#include <cassert>
#include <cstdlib>
#include <string>

constexpr int length = 1 << 16;

__global__ void scatter(int* values, unsigned trips, unsigned divisor) {
  unsigned place = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned i = 0; i < trips; ++i) {
    place = place * place * 2654435761U + place + 12345 + i;
    atomicAdd(&values[(place >> 8) / divisor % length], 1);
  }
  assert(trips > 0);
}

int main(int argc, char** argv) {
  const std::string way = argc > 1 ? argv[1] : "";
  int* values = nullptr;
  cudaMalloc(&values, length * sizeof(int));
  cudaMemset(values, 0, length * sizeof(int));
  scatter<<<1, 32>>>(values, 1, 1);
  if (way == "division") scatter<<<1, 32>>>(values, 1, 0);
  if (way == "assert") scatter<<<1, 32>>>(values, 0, 1);
  if (way == "large") scatter<<<64, 256>>>(values, 40, 1);
  for (int i = 0; way == "large" && i < 3000; ++i) scatter<<<1, 32>>>(values, 1, 1);
  cudaDeviceSynchronize();
  if (way == "abort") std::abort();
  return way == "wrong" ? 1 : 0;
}
