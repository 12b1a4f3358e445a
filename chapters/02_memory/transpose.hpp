// The operation of transposing a matrix. It moves as many bytes as a copy does.
// Sweep: 4096x4096 16384x16384
// Also: 16385x16385
// Baseline: memory_copy
// Predict: 2048x2048, 4096x4096
#pragma once

#include "stepwise/step.hpp"

namespace memory {

// `from` is rows x cols and `to` is cols x rows. Both are row-major.
using TransposeLauncher = void (*)(const float* from, float* to, Index rows, Index cols,
                                   Workspace&);

int run_transpose(int argc, char** argv, TransposeLauncher launcher);

}  // namespace memory
