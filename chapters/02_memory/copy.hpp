// The operation of copying an array of floats from one place on the device to another.
// Sweep: 1024x1024 4096x4096 16384x16384
// Predict: 4096x4096
#pragma once

#include "stepwise/step.hpp"

namespace memory {

using CopyLauncher = void (*)(const float* from, float* to, Index count, Workspace&);

int run_copy(int argc, char** argv, CopyLauncher launcher);

}  // namespace memory
