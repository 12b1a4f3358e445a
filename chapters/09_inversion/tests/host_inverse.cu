#include "../kernels/gauss_jordan.cuh"
#include "host_inverse.hpp"

stepwise::Matrix<double> inverted_from_host(const stepwise::Matrix<double>& a) {
  return gpuMatrixInverse(a.data(), a.rows(), a.cols());
}
