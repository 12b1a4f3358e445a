// What the searches for a pivot have in common.
#pragma once

#include "stepwise/block_argmax.cuh"

// [candidate]
constexpr int search_threads = 256;

using Candidate = stepwise::Indexed<double>;  // a magnitude, and its row

// Loses to every real candidate.
__device__ inline Candidate no_candidate() { return {-1, 0}; }

// A singular matrix fills with NaN, and the search must still name a row. fmax ignores
// a NaN, which therefore counts as zero.
__device__ inline Candidate candidate(double value, stepwise::Index row) {
  return {fmax(fabs(value), 0.0), row};
}
// [/candidate]
