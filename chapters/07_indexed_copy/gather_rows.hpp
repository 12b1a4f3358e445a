// The operation of reading whole rows of a matrix at a list of row numbers.
// Sweep: 67108864x1 16777216x4 4194304x16 1048576x64 1048576x63
// Predict: 262144x64
#pragma once

#include "launchers.hpp"

namespace indexed_copy {

// Both matrices have `cols` columns.
template <class T, class I>
using GatherRows = void(Destination<T> to, Source<T> from, Indices<I> rows, Index cols,
                        Workspace&);

int run_gather_rows(int argc, char** argv, const Launchers<GatherRows>& launchers);

}  // namespace indexed_copy
