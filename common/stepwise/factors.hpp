// The input of a matrix product, drawn or read, for the chapters that multiply.
#pragma once

#include "stepwise/operation.hpp"

namespace stepwise {

// `sharp` says that the terms were drawn alike, with random signs, and are so few that
// the allowance of a float product is some thousand times smaller than one of them.
using PoseProduct = std::function<std::unique_ptr<Problem>(
    Matrix<float> a, Matrix<float> b, bool sharp)>;

// An operation that takes --size MxNxK with --values, or two files, and hands `pose`
// an A and a B that can be multiplied. On the device an element has `element_bytes`.
Operation product_operation(const std::string& summary, int element_bytes,
                            const PoseProduct& pose);

}  // namespace stepwise
