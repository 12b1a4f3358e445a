// The operation to[indices[i]] = value, where indices may repeat.
// Sweep: 67108864
// Predict: 16777216
#pragma once

#include "launchers.hpp"

namespace indexed_copy {

template <class T, class I>
using Fill = void(Destination<T> to, Indices<I> indices, T value, Workspace&);

int run_fill(int argc, char** argv, const Launchers<Fill>& launchers);

}  // namespace indexed_copy
