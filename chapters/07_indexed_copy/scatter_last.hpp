// The operation to[indices[i]] = values[i], where the last of equal indices wins.
// Sweep: 67108864
// Predict: 8388608
#pragma once

#include "scatter.hpp"

namespace indexed_copy {

int run_scatter_last(int argc, char** argv, const Launchers<Scatter>& launchers);

}  // namespace indexed_copy
