// Scatter: a grid-stride loop over a two-dimensional grid, in 64-bit arithmetic.
// Needs: operation scatter
#include "scatter.hpp"
#include "stepwise/grid.cuh"

// [kernel]
constexpr int threads = 256;

template <class T, class I>
__global__ void scatter(Destination<T> to, Indices<I> indices, Source<T> values) {
  // The built-in variables have 32 bits, so widen before multiplying, not after.
  const Index block = Index{blockIdx.y} * gridDim.x + blockIdx.x;
  const Index stride = Index{gridDim.y} * gridDim.x * blockDim.x;
  for (Index i = block * blockDim.x + threadIdx.x; i < indices.count; i += stride) {
    to[indices[i]] = values[i];
  }
}

template <class T, class I>
void launch(Destination<T> to, Indices<I> indices, Source<T> values, Workspace&) {
  // Any grid gives the right result. This one has at most 256 x 256 blocks.
  const unsigned wanted = stepwise::blocks_for(indices.count, threads);
  const unsigned width = std::min(wanted, 256U);
  const dim3 grid(width, std::min(stepwise::blocks_for(wanted, width), 256U));
  scatter<<<grid, threads>>>(to, indices, values);
  stepwise::check_launch();
}
// [/kernel]

int main(int argc, char** argv) {
  return indexed_copy::run_scatter(argc, argv, [](auto&&... all) { launch(all...); });
}
