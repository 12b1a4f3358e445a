// A thread for each byte adds 1 to its count in global memory.
// Needs: size at most 268435456
#include "histogram.hpp"
#include "stepwise/grid.cuh"

// [kernel]
__global__ void count_bytes(const Byte* bytes, Index n, Count* counts) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[bytes[i]], Count{1});
}

void launch(const Byte* bytes, Index n, Count* counts, Workspace&) {
  stepwise::check(cudaMemsetAsync(counts, 0, bins * sizeof(Count)));
  count_bytes<<<stepwise::blocks_for(n, 256), 256>>>(bytes, n, counts);
  stepwise::check_launch();
}
// [/kernel]

int main(int argc, char** argv) { return histogram::run(argc, argv, launch); }
