// [kernel]
// A whole program: many binary searches on one CPU core, and the same ones on the GPU.
// Needs: whole program, core ladder
#include <algorithm>
#include <cstdio>

#include "stepwise/device_buffer.hpp"
#include "stepwise/grid.cuh"
#include "stepwise/options.hpp"
#include "stepwise/print.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/timer.hpp"
#include "stepwise/verify.hpp"

using namespace stepwise;
using Key = std::int64_t;

// For each of n queries, how many of the n sorted keys are less than it.
__global__ void search(const Key* keys, const Key* queries, Index* positions, Index n) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const Key query = queries[i];
  Index low = 0, high = n;
  while (low < high) {
    const Index middle = low + (high - low) / 2;
    if (keys[middle] < query) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  positions[i] = low;
}
// [/kernel]

// [main]
int main(int argc, char** argv) try {
  const Index n = size_argument(argc, argv, on_gpu() ? 1 << 20 : 1 << 16);
  DeviceBuffer<Key> device_keys(n), device_queries(n);
  DeviceBuffer<Index> device_positions(n);
  Random random(default_seed);
  auto keys = Matrix<Key>::vector(n), queries = Matrix<Key>::vector(n);
  randomize<Key>(keys, random, 0, 4 * n);
  randomize<Key>(queries, random, 0, 4 * n);
  std::sort(keys.begin(), keys.end());
  auto expected = Matrix<Index>::vector(n), positions = Matrix<Index>::vector(n);

  const WallTimer host_timer;
  for (Index i = 0; i < n; ++i) {
    expected[i] = std::lower_bound(keys.begin(), keys.end(), queries[i]) - keys.begin();
  }
  const double host_ms = host_timer.elapsed_ms();

  double kernel_ms = 0, total_ms = 0;
  for (int pass = 0; pass < 2; ++pass) {  // the first pass only warms up
    const WallTimer total_timer;
    check(cudaMemcpy(device_keys.data(), keys.data(), keys.bytes(),
                     cudaMemcpyHostToDevice));
    check(cudaMemcpy(device_queries.data(), queries.data(), queries.bytes(),
                     cudaMemcpyHostToDevice));
    EventTimer kernel_timer;
    search<<<blocks_for(n, 256), 256>>>(device_keys.data(), device_queries.data(),
                                        device_positions.data(), n);
    check_launch();
    kernel_ms = kernel_timer.elapsed_ms();
    check(cudaMemcpy(positions.data(), device_positions.data(), positions.bytes(),
                     cudaMemcpyDeviceToHost));
    total_ms = total_timer.elapsed_ms();
  }

  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("keys", keys);
  print("queries", queries);
  print("positions", positions);
  const Verdict verdict = verify(positions, expected);
  if (!verdict.passed) return conclude(verdict);
  std::printf("verified\n");
  std::printf("one core:           %9.3f ms\n", host_ms);
  std::printf("kernel:             %9.3f ms\n", kernel_ms);
  std::printf("kernel and copies:  %9.3f ms\n", total_ms);
  if (!on_gpu())
    std::printf("The kernel ran on the CPU: this is not GPU performance.\n");
  return status::verified;
} catch (...) {
  return report_error();
}
// [/main]
