// The operation of this chapter: the inverse of a square matrix, in double precision.
// Sweep: 256 512 1024 2048 4096 8192
// Also: 4097
// Also: 10000
// Also: 20000
// Also: 4 --matrix hilbert
// Also: 8 --matrix hilbert
// Also: 11 --matrix hilbert
// Survey: 10, 100, 700, 3001, 6000
// Predict: 128, 256
#pragma once

#include "stepwise/step.hpp"

namespace inversion {

// The pointers are device pointers to row-major n x n matrices. If `a` is singular the
// launcher may write any values, NaN among them, but must stay within its arrays.
using Launcher = void (*)(const double* a, double* inverse, Index n, Workspace&);

// By default, a step that does not choose its pivots gets a matrix with good ones.
enum class Pivots { chosen, as_they_come };

int run(int argc, char** argv, Launcher launcher, Pivots pivots = Pivots::chosen);

}  // namespace inversion
