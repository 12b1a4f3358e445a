// [kernel]
// A whole program: sums a list as a tree, with a launch for each round.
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

// Thread i adds values 2i and 2i + 1. If n is odd, the last value has no partner.
__global__ void add_pairs(const Number* from, Number* to, Index n) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (2 * i < n) to[i] = from[2 * i] + (2 * i + 1 < n ? from[2 * i + 1] : 0);
}
// [/kernel]

// [main]
int main(int argc, char** argv) try {
  const Index n = size_argument(argc, argv, 100000);
  DeviceBuffer<Number> from(n), to(divide_up(n, 2));
  Random random(default_seed);
  auto values = Matrix<Number>::vector(n);
  randomize<Number>(values, random, 1, 9);  // no zeros, so that a lost term shows
  check(cudaMemcpy(from.data(), values.data(), from.bytes(), cudaMemcpyHostToDevice));

  int rounds = 0;
  for (Index left = n; left > 1; left = divide_up(left, 2), ++rounds) {
    const unsigned blocks = blocks_for(divide_up(left, 2), 256);
    add_pairs<<<blocks, 256>>>(from.data(), to.data(), left);
    check_launch();
    std::swap(from, to);  // this round's sums are the next round's values
  }
  Number sum = 0;
  if (n > 0) check(cudaMemcpy(&sum, from.data(), sizeof sum, cudaMemcpyDeviceToHost));

  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("values", values);
  std::cout << "rounds: " << rounds << "\nsum: " << sum << '\n';
  const Number expected = std::accumulate(values.begin(), values.end(), Number{0});
  return conclude(verify(std::vector{sum}, std::vector{expected}, exactly));
} catch (...) {
  return report_error();
}
// [/main]
