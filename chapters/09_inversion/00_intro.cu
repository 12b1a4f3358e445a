// [product]
// A whole program: invert a matrix on the GPU, print it, and multiply back.
// Needs: whole program
#include <cstdio>

#include "harness/residual.hpp"
#include "kernels/gauss_jordan.cuh"
#include "stepwise/options.hpp"
#include "stepwise/print.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/timer.hpp"

using namespace stepwise;
using namespace inversion;

// X * A, on the host.
Matrix<double> product(const Matrix<double>& x, const Matrix<double>& a) {
  Matrix<double> c(x.rows(), a.cols());
  for (Index row = 0; row < c.rows(); ++row) {
    for (Index k = 0; k < a.rows(); ++k) {
      for (Index col = 0; col < c.cols(); ++col) c(row, col) += x(row, k) * a(k, col);
    }
  }
  return c;
}
// [/product]

// [main]
int main(int argc, char** argv) try {
  const Index n = size_argument(argc, argv, 4);
  require_device_memory(3.0 * sizeof(double) * n * n);
  Random random(default_seed);
  auto a = random_matrix<double>(n, n, random);
  Matrix<double> identity(n, n);
  for (Index i = 0; i < n; ++i) {
    a(i, i) += n + 1;  // a heavy diagonal, so that no pivot is small
    identity(i, i) = 1;
  }

  gpuMatrixInverse(identity.data(), n, n);  // only to warm up
  const WallTimer timer;
  const Matrix<double> x = gpuMatrixInverse(a.data(), n, n);
  const double ms = timer.elapsed_ms();

  const Matrix<double> back = product(x, a);
  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("A", a);
  print("X", x);
  print("X * A", back);

  const double condition = norm1(a) * norm1(x);
  const Verdict verdict = verify(back, identity, {0, most_residual * n * eps});
  if (!verdict.passed) {
    std::cerr << "wrong result: " << verdict.message << '\n';
    return status::wrong_result;
  }
  std::printf("verified: X * A is the identity, but for rounding\n");
  std::printf("residual:         %9.2g\n",
              scaled_residual(residual_norm(x, a), n, condition));
  std::printf("condition number: %9.2g\n", condition);
  std::printf("time:             %9.3f ms, with allocation and copies\n", ms);
  if (!on_gpu()) std::printf("It ran on the CPU: this is not GPU performance.\n");
  return status::verified;
} catch (...) {
  return report_error();
}
// [/main]
