// The direction vectors of Sobol's sequence, for its first few dimensions.
#pragma once

#include <string>

namespace stepwise_cpu::rng {

constexpr unsigned known_dimensions = 10, most_dimensions = 20000;

// For `unsigned` or `unsigned long long`. Dimensions count from 0.
template <class Word>
void compute_directions(unsigned dimension, Word* directions);

std::string too_many_dimensions();

}  // namespace stepwise_cpu::rng
