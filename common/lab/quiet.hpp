// The grader includes this before an answer, so that a printf that was left in costs
// neither time nor marks.
#pragma once

#include <cstdio>

template <class... Values>
__host__ __device__ int print_nothing(Values...) {
  return 0;
}

namespace std {
using ::print_nothing;  // NOLINT(cert-dcl58-cpp): for std::printf
}

#define printf(...) print_nothing(__VA_ARGS__)
