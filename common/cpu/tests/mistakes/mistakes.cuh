// A beginner's mistakes, and right programs that look like them. Each prints what it
// got, and recorded.json holds what a card printed. The lines that the checker must
// name end in "// here".
#pragma once

#include <cassert>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

struct Mistake {
  const char* plain;    // words that a plain run must print on stderr; "" for nothing
  const char* checked;  // the same for the checker
  void (*run)();
};

inline std::map<std::string, Mistake>& mistakes() {
  static std::map<std::string, Mistake> all;
  return all;
}

#define CASE(name, plain, checked)                                           \
  static void run_##name();                                                  \
  static const bool added_##name =                                           \
      mistakes().emplace(#name, Mistake{plain, checked, run_##name}).second; \
  static void run_##name()

inline void say(cudaError_t error) { printf("%s\n", cudaGetErrorName(error)); }

// A card is quick enough to hide a missing wait now and then. This makes it never.
inline __device__ void dawdle() {
  for (const long long start = clock64(); clock64() - start < 20'000'000;) continue;
}

template <class T = int>
T* cleared(int count) {
  T* memory = nullptr;
  cudaMallocManaged(&memory, count * sizeof(T));
  for (int i = 0; i < count; ++i) memory[i] = {};
  return memory;
}
