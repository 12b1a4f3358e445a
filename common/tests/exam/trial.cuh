// What the host's part of a trial may call. Containers would take longer to compile.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

// An array on the device that holds first, first + step, first + 2 * step and so on.
template <class T>
T* filled(int count, T first = 0, T step = 0) {
  T* host = static_cast<T*>(std::malloc(count * sizeof(T)));
  for (int i = 0; i < count; ++i) host[i] = first + i * step;
  T* array = nullptr;
  cudaMalloc(&array, count * sizeof(T));
  cudaMemcpy(array, host, count * sizeof(T), cudaMemcpyHostToDevice);
  std::free(host);
  return array;
}

template <class T>
T* array_of(std::initializer_list<T> values) {
  T* array = nullptr;
  cudaMalloc(&array, values.size() * sizeof(T));
  cudaMemcpy(array, values.begin(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return array;
}

inline void show(double value) { std::printf("%.17g\n", value); }

// The first elements of an array on the device.
template <class T>
void show(const T* array, int count) {
  T* host = static_cast<T*>(std::malloc(count * sizeof(T)));
  cudaMemcpy(host, array, count * sizeof(T), cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; ++i) show(static_cast<double>(host[i]));
  std::free(host);
}
