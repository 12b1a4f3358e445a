// The input of a copy or a transpose, which must come through unchanged.
#pragma once

#include "stepwise/operation.hpp"

namespace stepwise {

inline Matrix<float> values_of(const Case& spec, Index cols, Random& random) {
  if (!spec.files.empty())
    return read_matrix<float>(spec.files[0], Empty::refused, Wholes::exact);
  Matrix<float> values = spec.matrix<float>(spec.size[0], cols);
  randomize(values, random);
  return values;
}

}  // namespace stepwise
