// Scatter-add: values with equal indices add up, in whatever order they arrive.
// Needs: operation scatter_add
#include "kernels/atomics.cuh"
#include "scatter_add.hpp"
#include "stepwise/grid.cuh"

constexpr int threads = 256;

// [kernel]
template <class T, class I>
__global__ void scatter_add(Destination<T> to, Indices<I> indices, Source<T> values) {
  const Index i = Index{blockIdx.x} * threads + threadIdx.x;
  if (i < indices.count) atomic_add(&to[indices[i]], values[i]);
}
// [/kernel]

template <class T, class I>
void launch(Destination<T> to, Indices<I> indices, Source<T> values, Workspace&) {
  const unsigned blocks = stepwise::blocks_for(indices.count, threads);
  scatter_add<<<blocks, threads>>>(to, indices, values);
  stepwise::check_launch();
}

int main(int argc, char** argv) {
  return indexed_copy::run_scatter_add(argc, argv,
                                       [](auto&&... all) { launch(all...); });
}
