// [gather]
// A whole program: reads a matrix at a list of indices, and then writes zeros there.
// Needs: whole program, core ladder
#include <vector>

#include "roles.hpp"
#include "stepwise/device_buffer.hpp"
#include "stepwise/grid.cuh"
#include "stepwise/options.hpp"
#include "stepwise/print.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"

using namespace stepwise;

__global__ void gather(Destination<int> to, Source<int> from, Indices<Index> indices) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < indices.count) to[i] = from[indices[i]];
}
// [/gather]

// [kernels]
// a[indices] = values, for indices that are all different.
__global__ void assign(Destination<int> to, Indices<Index> indices,
                       Source<int> values) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < indices.count) to[indices[i]] = values[i];
}

// a[indices] = value, likewise.
__global__ void assign(Destination<int> to, Indices<Index> indices, int value) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < indices.count) to[indices[i]] = value;
}
// [/kernels]

// [main]
int main(int argc, char** argv) try {
  const Index rows = 3, cols = size_argument(argc, argv, 8);
  Random random(default_seed);
  Matrix<int> a(rows, cols);
  randomize(a, random, 1, 9);

  // Choose about a quarter of the elements, counting down the columns.
  Matrix<int> zeroed = a;
  std::vector<Index> chosen;
  std::vector<int> picked;
  for (Index index = 0; index < a.size(); ++index) {
    if (random.uniform(0, 3) > 0) continue;
    chosen.push_back(index);
    picked.push_back(a(index % rows, index / rows));
    zeroed(index % rows, index / rows) = 0;
  }
  const Index count = chosen.size();
  std::cout << "seed " << default_seed << ", on " << device().name << '\n';
  print("a", a);
  print("indices", chosen);

  DeviceBuffer<int> device_a(a.size()), device_list(count);
  DeviceBuffer<Index> device_chosen(count);
  check(cudaMemcpy(device_a.data(), a.data(), a.bytes(), cudaMemcpyHostToDevice));
  check(cudaMemcpy(device_chosen.data(), chosen.data(), device_chosen.bytes(),
                   cudaMemcpyHostToDevice));
  const Indices<Index> indices{device_chosen.data(), count, rows, cols};
  const unsigned threads = 256, blocks = blocks_for(count, threads);

  gather<<<blocks, threads>>>(Destination<int>{device_list.data(), count},
                              Source<int>{device_a.data(), a.size()}, indices);
  check_launch();
  std::vector<int> list(count);
  check(cudaMemcpy(list.data(), device_list.data(), device_list.bytes(),
                   cudaMemcpyDeviceToHost));
  print("a[indices]", list);
  const Verdict gathered = verify(list, picked);
  if (!gathered.passed) return conclude(gathered);
  // [/main]

  // [zeros]
  check(cudaMemset(device_list.data(), 0, device_list.bytes()));
  const Destination<int> matrix{device_a.data(), a.size()};
  const Source<int> zeros{device_list.data(), count};
  for (const bool scalar : {false, true}) {
    check(cudaMemcpy(matrix.data, a.data(), a.bytes(), cudaMemcpyHostToDevice));
    if (scalar) {
      assign<<<blocks, threads>>>(matrix, indices, 0);
    } else {
      // The other way round, (zeros, indices, matrix), does not compile.
      assign<<<blocks, threads>>>(matrix, indices, zeros);
    }
    check_launch();
    Matrix<int> result(rows, cols);
    check(cudaMemcpy(result.data(), matrix.data, a.bytes(), cudaMemcpyDeviceToHost));
    print(scalar ? "after a[indices] = 0" : "after a[indices] = zeros", result);
    const Verdict verdict = verify(result, zeroed);
    if (!verdict.passed) return conclude(verdict);
  }
  std::cout << "all three results verified\n";
  return status::verified;
} catch (...) {
  return report_error();
}
// [/zeros]
