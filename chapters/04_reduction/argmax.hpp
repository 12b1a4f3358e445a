// The chapter's second operation: the place of the largest of an array of floats.
// Sweep: 268435456
// Predict: 16777216
#pragma once

#include "stepwise/step.hpp"

namespace argmax {

// The first such place, or -1 if there are no values. None of them is NaN.
using Launcher = void (*)(const float* values, Index n, Index* place, Workspace&);

int run(int argc, char** argv, Launcher launcher);

}  // namespace argmax
