// Fill: one value goes to every index, and needs no array to come from.
// Needs: operation fill
#include "fill.hpp"
#include "kernels/atomics.cuh"
#include "stepwise/grid.cuh"

constexpr int threads = 256;

// [kernel]
// Indices may repeat, and two plain writes to one place are a race even if they agree.
template <class T, class I>
__global__ void fill(Destination<T> to, Indices<I> indices, T value) {
  const Index i = Index{blockIdx.x} * threads + threadIdx.x;
  if (i < indices.count) atomic_store(&to[indices[i]], value);
}
// [/kernel]

template <class T, class I>
void launch(Destination<T> to, Indices<I> indices, T value, Workspace&) {
  fill<<<stepwise::blocks_for(indices.count, threads), threads>>>(to, indices, value);
  stepwise::check_launch();
}

int main(int argc, char** argv) {
  return indexed_copy::run_fill(argc, argv, [](auto&&... all) { launch(all...); });
}
