// The operation to[indices[i]] += values[i], where indices may repeat.
// Sweep: 67108864
// Also: 1048576 --pattern repeated --count 16777216
// Also: 1 --pattern repeated --count 16777216
// Predict: 8388608
#pragma once

#include "scatter.hpp"

namespace indexed_copy {

int run_scatter_add(int argc, char** argv, const Launchers<Scatter>& launchers);

}  // namespace indexed_copy
