// [kernel]
// A whole program: throws a die many times, and counts how often each face comes up.
// Needs: whole program
#include "stepwise/device_buffer.hpp"
#include "stepwise/grid.cuh"
#include "stepwise/options.hpp"
#include "stepwise/print.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"

using namespace stepwise;
using Count = unsigned long long;  // the only 64-bit integer that atomicAdd takes
constexpr int faces = 6;

// Many threads meet the same face, and with a plain ++ they would lose counts.
__global__ void count_faces(const int* throws, Index n, Count* counts) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[throws[i] - 1], Count{1});
}
// [/kernel]

// [main]
int main(int argc, char** argv) try {
  const Index n = size_argument(argc, argv, 60000);
  DeviceBuffer<int> device_throws(n);
  DeviceBuffer<Count> device_counts(faces);
  Random random(default_seed);
  auto throws = Matrix<int>::vector(n);
  randomize(throws, random, 1, faces);
  check(cudaMemcpy(device_throws.data(), throws.data(), throws.bytes(),
                   cudaMemcpyHostToDevice));
  check(cudaMemset(device_counts.data(), 0, device_counts.bytes()));

  count_faces<<<blocks_for(n, 256), 256>>>(device_throws.data(), n,
                                           device_counts.data());
  check_launch();
  std::vector<Count> counts(faces), expected(faces);
  check(cudaMemcpy(counts.data(), device_counts.data(), device_counts.bytes(),
                   cudaMemcpyDeviceToHost));

  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("throws", throws);
  print("counts", counts);
  for (const int face : throws) ++expected[face - 1];
  return conclude(verify(counts, expected, exactly));
} catch (...) {
  return report_error();
}
// [/main]
