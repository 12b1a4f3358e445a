// A thread for each sample, which adds to global memory.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void count(const int* truth, const int* guess, unsigned* counts,
                      Index samples, Index classes) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < samples && truth[i] >= 0)
    atomicAdd(&counts[truth[i] * classes + guess[i]], 1U);
}

void launch(const int* truth, const int* guess, unsigned* counts, Index samples,
            Index classes, Workspace&) {
  stepwise::check(cudaMemsetAsync(counts, 0, classes * classes * sizeof(unsigned)));
  count<<<stepwise::blocks_for(samples, 256), 256>>>(truth, guess, counts, samples,
                                                     classes);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
