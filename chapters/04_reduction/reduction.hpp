// The operation of this chapter: the sum of an array of floats.
// Sweep: 1048576 16777216 268435456
// Survey: 100, 100000, 5000000, 50000000 --offset 1
// Predict: 1048576, 8388608
#pragma once

#include "stepwise/step.hpp"

namespace reduction {

// The pointers are device pointers. The sum of no values is 0.
using Launcher = void (*)(const float* values, Index n, float* sum, Workspace&);

// A step that adds its terms one by one is excused the rounding of so long a chain, but
// only up to this length, which is also its default size.
enum class Order { tree, one_by_one };
constexpr Index longest_chain = 1 << 20;

int run(int argc, char** argv, Launcher launcher, Order order = Order::tree);

}  // namespace reduction
