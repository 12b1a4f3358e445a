// The tree has no barrier between its levels.
#include "lab/lab.hpp"

__global__ void add_segments(const float* values, const Index* starts, float* sums) {
  __shared__ float partial[128];
  const unsigned own = threadIdx.x;
  const Index end = starts[blockIdx.x + 1];
  float sum = 0;
  for (Index i = starts[blockIdx.x] + own; i < end; i += 128) sum += values[i];
  partial[own] = sum;
  __syncthreads();
  for (unsigned half = 64; half > 0; half /= 2) {
    if (own < half) partial[own] += partial[own + half];
  }
  if (own == 0) sums[blockIdx.x] = partial[0];
}

void launch(const float* values, const Index* starts, float* sums, Index,
            Index segments, Workspace&) {
  add_segments<<<segments, 128>>>(values, starts, sums);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
