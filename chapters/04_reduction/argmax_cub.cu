// The place of the largest value, from CUB: the baseline of the arg-max.
// Needs: operation argmax, library cub, CUDA 12.9
#include <cub/device/device_reduce.cuh>

#include "argmax.hpp"
#include "stepwise/cub.cuh"

void launch(const float* values, Index n, Index* place, Workspace& workspace) {
  if (n == 0)
    return stepwise::check(cudaMemsetAsync(place, 0xff, sizeof(Index)));  // -1
  float* largest = workspace.take<float>(1);
  stepwise::call_cub(n, workspace, [&](void* scratch, std::size_t& bytes, Index count) {
    return cub::DeviceReduce::ArgMax(scratch, bytes, values, largest, place, count);
  });
}

int main(int argc, char** argv) { return argmax::run(argc, argv, launch); }
