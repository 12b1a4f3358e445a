// The operation of this chapter: the running sums of an array of floats.
// Sweep: 1048576 16777216 268435456
// Survey: 100, 100000, 5000000, 50000000 --offset 1
// Predict: 1048576, 8388608
#pragma once

#include "stepwise/step.hpp"

namespace scan {

// sums[i] = values[0] + ... + values[i]. The pointers are device pointers.
using Launcher = void (*)(const float* values, float* sums, Index n, Workspace&);

// A step that runs in one block has a smaller default size on a GPU.
int run(int argc, char** argv, Launcher launcher, Index gpu_size = 1 << 28);

}  // namespace scan
