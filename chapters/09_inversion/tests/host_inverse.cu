#include "host_inverse.hpp"

// The function belongs to a whole program, whose main must give way to the tests'.
#define main intro_main    // NOLINT(readability-identifier-naming)
#include "../00_intro.cu"  // NOLINT(bugprone-suspicious-include)
#undef main

stepwise::Matrix<double> inverted_from_host(const stepwise::Matrix<double>& a) {
  return gpuMatrixInverse(a.data(), a.rows(), a.cols());
}
