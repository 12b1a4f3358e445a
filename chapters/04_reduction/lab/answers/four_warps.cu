// A warp for each segment, but only ever four warps.
#include "lab/lab.hpp"

__global__ void add_segments(const float* values, const Index* starts, float* sums,
                             Index segments) {
  for (Index s = blockIdx.x; s < segments; s += gridDim.x) {
    float sum = 0;
    for (Index i = starts[s] + threadIdx.x; i < starts[s + 1]; i += 32)
      sum += values[i];
    for (int half = 16; half > 0; half /= 2) sum += __shfl_down_sync(~0U, sum, half);
    if (threadIdx.x == 0) sums[s] = sum;
  }
}

void launch(const float* values, const Index* starts, float* sums, Index,
            Index segments, Workspace&) {
  add_segments<<<4, 32>>>(values, starts, sums, segments);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
