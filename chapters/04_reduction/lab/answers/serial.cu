// One thread does everything.
#include "lab/lab.hpp"

__global__ void add_segments(const float* values, const Index* starts, float* sums,
                             Index segments) {
  for (Index s = 0; s < segments; ++s) {
    sums[s] = 0;
    for (Index i = starts[s]; i < starts[s + 1]; ++i) sums[s] += values[i];
  }
}

void launch(const float* values, const Index* starts, float* sums, Index,
            Index segments, Workspace&) {
  add_segments<<<1, 1>>>(values, starts, sums, segments);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
