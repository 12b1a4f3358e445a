// Within a warp, values pass from register to register, with no memory and no barrier.
#include "kernels/passes.cuh"
#include "stepwise/block_sum.cuh"

// [kernel]
constexpr unsigned threads = 256;

__global__ void sum_blocks(const float* values, Index n, float* sums) {
  const Index i = Index{blockIdx.x} * threads + threadIdx.x;
  const float sum = stepwise::block_sum<threads>(i < n ? values[i] : 0.0F);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}
// [/kernel]

void launch(const float* values, Index n, float* sum, Workspace& workspace) {
  sum_in_passes(sum_blocks, threads, threads, values, n, sum, workspace);
}

int main(int argc, char** argv) { return reduction::run(argc, argv, launch); }
