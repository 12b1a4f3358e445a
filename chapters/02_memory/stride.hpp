// The operation of copying every stride-th float of an array.
// Sweep: 268435456
// Also: 268435456 --offset 1
// Also: 268435456 --stride 2
// Also: 268435456 --stride 4
// Also: 268435456 --stride 8
// Also: 268435456 --stride 16
// Also: 268435456 --stride 32
// Predict: 16777216, 16777216 --stride 8
#pragma once

#include "stepwise/step.hpp"

namespace memory {

// to[i] = from[i * stride], for `count` values of i.
using StrideLauncher = void (*)(const float* from, float* to, Index count, Index stride,
                                Workspace&);

int run_stride(int argc, char** argv, StrideLauncher launcher);

}  // namespace memory
