// Thrust's scatter: the baseline of ours.
// Needs: operation scatter, library thrust
#include <thrust/execution_policy.h>
#include <thrust/scatter.h>

#include "kernels/thrust_offsets.cuh"
#include "scatter.hpp"

// [launch]
template <class T, class I>
void launch(Destination<T> to, Indices<I> indices, Source<T> values, Workspace&) {
  with_offsets(indices, [&](auto offsets) {
    thrust::scatter(thrust::cuda::par_nosync, values.data, values.data + values.size,
                    offsets, to.data);
  });
}
// [/launch]

int main(int argc, char** argv) {
  return indexed_copy::run_scatter(argc, argv, [](auto&&... all) { launch(all...); });
}
