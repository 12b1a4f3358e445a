// The operation of reading an array at a list of indices: to[i] = from[indices[i]].
// Sweep: 1048576 4194304 16777216 67108864 268435456
// Also: 67108864 --pattern sequential
// Also: 67108864 --pattern strided --stride 4
// Also: 67108864 --pattern strided
// Predict: 4194304, 8388608
#pragma once

#include "launchers.hpp"

namespace indexed_copy {

template <class T, class I>
using Gather = void(Destination<T> to, Source<T> from, Indices<I> indices, Workspace&);

int run_gather(int argc, char** argv, const Launchers<Gather>& launchers);

}  // namespace indexed_copy
