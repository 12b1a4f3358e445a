// The same tree, but it folds the array in half, which keeps the busy threads together.
#include "kernels/passes.cuh"

// [kernel]
constexpr unsigned threads = 256;

__global__ void sum_blocks(const float* values, Index n, float* sums) {
  __shared__ float partial[threads];
  const unsigned me = threadIdx.x;
  const Index i = Index{blockIdx.x} * threads + me;
  partial[me] = i < n ? values[i] : 0;
  for (unsigned distance = threads / 2; distance > 0; distance /= 2) {
    __syncthreads();  // the last round's sums are complete
    if (me < distance) partial[me] += partial[me + distance];
  }
  if (me == 0) sums[blockIdx.x] = partial[0];
}
// [/kernel]

void launch(const float* values, Index n, float* sum, Workspace& workspace) {
  sum_in_passes(sum_blocks, threads, threads, values, n, sum, workspace);
}

int main(int argc, char** argv) { return reduction::run(argc, argv, launch); }
