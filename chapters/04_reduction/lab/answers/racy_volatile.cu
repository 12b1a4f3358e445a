// The last warp trusts its lanes to keep in step, as old slides taught.
#include "lab/lab.hpp"

__global__ void add_segments(const float* values, const Index* starts, float* sums) {
  __shared__ float partial[128];
  const unsigned own = threadIdx.x;
  const Index end = starts[blockIdx.x + 1];
  float sum = 0;
  for (Index i = starts[blockIdx.x] + own; i < end; i += 128) sum += values[i];
  partial[own] = sum;
  __syncthreads();
  if (own < 64) partial[own] += partial[own + 64];
  __syncthreads();
  if (own < 32) {
    volatile float* last = partial;
    last[own] += last[own + 32];
    last[own] += last[own + 16];
    last[own] += last[own + 8];
    last[own] += last[own + 4];
    last[own] += last[own + 2];
    last[own] += last[own + 1];
  }
  if (own == 0) sums[blockIdx.x] = partial[0];
}

void launch(const float* values, const Index* starts, float* sums, Index,
            Index segments, Workspace&) {
  add_segments<<<segments, 128>>>(values, starts, sums);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
