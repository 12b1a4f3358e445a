// These programs print what kernels compute. The .txt beside each is its output on an
// H100, and every backend must print the same.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>

template <class T>
T* managed(int count) {
  T* memory = nullptr;
  cudaMallocManaged(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  cudaDeviceSynchronize();
  return memory;
}

// Gives each thread its number, an arbitrary integer and a float.
template <class T, class Function>
__global__ void evaluate(T* out, Function function) {
  const unsigned i = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned bits = i == 5 ? 0 : (i + 1) * 2654435761U;
  out[i] = function(i, bits, static_cast<int>(bits) / 268435456.0F);
}

// The first value, and a hash of the bits of them all.
template <class T>
void show(const char* name, const T* values, int count) {
  const cudaError_t error = cudaDeviceSynchronize();
  std::uint64_t hash = 0;
  for (int i = 0; i < count; ++i) {
    std::uint64_t bits = 0;
    memcpy(&bits, &values[i], sizeof(T));
    hash = (hash ^ bits ^ hash >> 29) * 0x9e3779b97f4a7c15 + 1;
  }
  printf("%s: %.9g ... %016llx%s\n", name, static_cast<double>(values[0]),
         static_cast<unsigned long long>(hash), error == cudaSuccess ? "" : " FAILED");
}
