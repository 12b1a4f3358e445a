// The operation of writing values at a list of indices, no two of which are the same:
// to[indices[i]] = values[i].
// Sweep: 1048576 4194304 16777216 67108864 268435456
// Also: 67108864 --pattern sequential
// Also: 67108864 --pattern strided --stride 4
// Also: 67108864 --pattern strided
// Survey: 1000, 8000000, 8000000 --pattern sequential, 33554432 --count 4000000
// Survey: 16777216 --pattern strided --stride 2, 33554432 --pattern strided --stride 8
// Survey: 4000x4000 --order column
// Predict: 4194304, 8388608
#pragma once

#include "launchers.hpp"

namespace indexed_copy {

template <class T, class I>
using Scatter = void(Destination<T> to, Indices<I> indices, Source<T> values,
                     Workspace&);

int run_scatter(int argc, char** argv, const Launchers<Scatter>& launchers);

}  // namespace indexed_copy
