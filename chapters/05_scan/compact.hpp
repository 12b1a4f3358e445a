// The chapter's second operation: the positive values of an array, in their order.
// Sweep: 268435456
// Predict: 16777216
#pragma once

#include "stepwise/step.hpp"

namespace compact {

// A launcher says how many it kept, and writes nothing past them.
using Launcher = void (*)(const float* values, Index n, float* kept, Index* count,
                          Workspace&);

int run(int argc, char** argv, Launcher launcher);

}  // namespace compact
