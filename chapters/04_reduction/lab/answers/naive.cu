// A thread for each segment.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void add_segments(const float* values, const Index* starts, float* sums,
                             Index segments) {
  const Index stride = Index{gridDim.x} * blockDim.x;
  for (Index s = Index{blockIdx.x} * blockDim.x + threadIdx.x; s < segments;
       s += stride) {
    const Index end = starts[s + 1];
    float sum = 0;
    for (Index i = starts[s]; i < end; ++i) sum += values[i];
    sums[s] = sum;
  }
}

void launch(const float* values, const Index* starts, float* sums, Index,
            Index segments, Workspace&) {
  add_segments<<<stepwise::blocks_for(segments, 128), 128>>>(values, starts, sums,
                                                             segments);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
