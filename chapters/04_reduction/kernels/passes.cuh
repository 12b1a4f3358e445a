// Sums an array of any length with a kernel that leaves one sum for each block.
#pragma once

#include "../reduction.hpp"
#include "stepwise/grid.cuh"

// [passes]
using Kernel = void (*)(const float* values, Index n, float* sums);

// Each launch sums the sums of the one before, until there is only one block.
inline void sum_in_passes(Kernel kernel, int threads, int per_block,
                          const float* values, Index n, float* sum,
                          Workspace& workspace) {
  do {
    const unsigned blocks = stepwise::blocks_for(n, per_block);
    float* sums = blocks == 1 ? sum : workspace.take<float>(blocks);
    kernel<<<blocks, threads>>>(values, n, sums);
    stepwise::check_launch();
    values = sums;
    n = blocks;
  } while (n > 1);
}
// [/passes]
