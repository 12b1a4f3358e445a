// [kernel]
// A whole program: the running sums of a list, with a launch for each round.
// Needs: whole program
#include <numeric>
#include <utility>

#include "stepwise/device_buffer.hpp"
#include "stepwise/grid.cuh"
#include "stepwise/options.hpp"
#include "stepwise/print.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"

using namespace stepwise;
using Number = std::int64_t;

// Each value gains the one `distance` places before it, if there is one.
__global__ void add_earlier(const Number* from, Number* to, Index n, Index distance) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i] + (i >= distance ? from[i - distance] : 0);
}
// [/kernel]

// [main]
int main(int argc, char** argv) try {
  const Index n = size_argument(argc, argv, 8);
  DeviceBuffer<Number> from(n), to(n);
  Random random(default_seed);
  auto values = Matrix<Number>::vector(n);
  randomize<Number>(values, random, 1, 9);  // no zeros, so that a lost term shows
  check(cudaMemcpy(from.data(), values.data(), from.bytes(), cudaMemcpyHostToDevice));

  for (Index distance = 1; distance < n; distance *= 2) {
    add_earlier<<<blocks_for(n, 256), 256>>>(from.data(), to.data(), n, distance);
    check_launch();
    std::swap(from, to);  // this round's sums are the next round's values
  }
  auto sums = Matrix<Number>::vector(n), expected = Matrix<Number>::vector(n);
  check(cudaMemcpy(sums.data(), from.data(), from.bytes(), cudaMemcpyDeviceToHost));

  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("values", values);
  print("sums", sums);
  std::partial_sum(values.begin(), values.end(), expected.begin());
  return conclude(verify(sums, expected, exactly));
} catch (...) {
  return report_error();
}
// [/main]
