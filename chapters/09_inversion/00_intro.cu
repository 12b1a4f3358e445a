// [kernel]
// A whole program: invert a matrix on the GPU, print it, and multiply back.
// Needs: whole program, core ladder
#include <cstdio>
#include <utility>

#include "stepwise/device_buffer.hpp"
#include "stepwise/grid.cuh"
#include "stepwise/options.hpp"
#include "stepwise/print.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/timer.hpp"
#include "stepwise/verify.hpp"

using namespace stepwise;

// Clears column k of the n x 2n matrix `from`, into `to`. A block for each row.
__global__ void eliminate(const double* from, double* to, Index k, Index n) {
  const auto at = [&](Index row, Index col) { return from[row * 2 * n + col]; };
  Index donor = k;  // a lower row is added to the pivot row if the pivot is zero
  while (at(donor, k) == 0 && donor < n - 1) ++donor;
  const Index row = blockIdx.x;
  for (Index col = threadIdx.x; col < 2 * n; col += blockDim.x) {
    const double divided =
        (at(k, col) + (donor == k ? 0 : at(donor, col))) / at(donor, k);
    to[row * 2 * n + col] = row == k ? divided : at(row, col) - at(row, k) * divided;
  }
}
// [/kernel]

// [host]
// `input` is a row-major matrix on the host. Nothing here notices a singular matrix or
// a tiny pivot, so the caller must check the result.
Matrix<double> gpuMatrixInverse(const double* input, Index rows, Index cols) {
  if (rows != cols) throw InputError("only a square matrix has an inverse");
  const Index n = rows;
  DeviceBuffer<double> from(n, 2 * n), to(n, 2 * n);
  Matrix<double> both(n, 2 * n), inverse(n, n);  // `both` starts as [A | I]
  copy(View<const double>{input, n, n}, block(both.view(), 0, 0, n, n));
  for (Index i = 0; i < n; ++i) both(i, n + i) = 1;

  check(cudaMemcpy(from.data(), both.data(), both.bytes(), cudaMemcpyHostToDevice));
  for (Index k = 0; k < n; ++k) {
    eliminate<<<blocks_for(n, 1), 128>>>(from.data(), to.data(), k, n);
    check_launch();
    std::swap(from, to);
  }
  check(cudaMemcpy(both.data(), from.data(), both.bytes(), cudaMemcpyDeviceToHost));
  copy(block(both.view(), 0, n, n, n), inverse.view());
  return inverse;
}
// [/host]

// [main]
// The largest sum of magnitudes in a column of a - diagonal * I.
double largest_column(const Matrix<double>& a, double diagonal = 0) {
  double largest = 0;
  for (Index col = 0; col < a.cols(); ++col) {
    double sum = 0;
    for (Index row = 0; row < a.rows(); ++row) {
      sum += std::fabs(a(row, col) - (row == col ? diagonal : 0));
    }
    largest = std::max(largest, sum);
  }
  return largest;
}

int main(int argc, char** argv) try {
  const Index n = size_argument(argc, argv, 4);
  require_device_memory(4.0 * sizeof(double) * n * n);
  Random random(default_seed);
  auto a = random_matrix<double>(n, n, random);
  Matrix<double> identity(n, n), back(n, n);
  for (Index i = 0; i < n; ++i) {
    a(i, i) += n + 1;  // a heavy diagonal, so that no pivot is small
    identity(i, i) = 1;
  }

  gpuMatrixInverse(identity.data(), n, n);  // only to warm up
  const WallTimer timer;
  const Matrix<double> x = gpuMatrixInverse(a.data(), n, n);
  const double ms = timer.elapsed_ms();

  for (Index row = 0; row < n; ++row) {
    for (Index k = 0; k < n; ++k) {
      for (Index col = 0; col < n; ++col) back(row, col) += x(row, k) * a(k, col);
    }
  }
  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("A", a);
  print("X", x);
  print("X * A", back);

  const double rounding = n * 0x1p-52;  // of a sum of n terms whose size is about 1
  const Verdict verdict = verify(back, identity, {0, 4 * rounding});
  if (!verdict.passed) return conclude(verdict);
  const double condition = largest_column(a) * largest_column(x);
  const double residual = n == 0 ? 0 : largest_column(back, 1) / (rounding * condition);
  std::printf("verified: X * A is the identity, but for rounding\n");
  std::printf("residual:         %9.2g\n", residual);
  std::printf("condition number: %9.2g\n", condition);
  std::printf("time:             %9.3f ms, with allocation and copies\n", ms);
  if (!on_gpu()) std::printf("It ran on the CPU: this is not GPU performance.\n");
  return status::verified;
} catch (...) {
  return report_error();
}
// [/main]
