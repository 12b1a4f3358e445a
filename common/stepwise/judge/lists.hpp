// The input of an operation on a list or a table of floats, drawn or read.
#pragma once

#include <limits>

#include "stepwise/operation.hpp"

namespace stepwise {

inline Flag values_flag() {
  return {"values", "signed|positive|whole",
          "draw from -1 to 1 (default), from 0 to 1, or whole numbers from -9 to 9",
          true};
}

inline bool has_random_signs(const Case& spec) {
  return spec.files.empty() && spec.text("values", "signed") != "positive";
}

// The first file, which must be a row or a column, or else what --values asks for.
inline Matrix<float> list_of(const Case& spec, Random& random,
                             Wholes wholes = Wholes::exact) {
  if (!spec.files.empty()) {
    Matrix<float> list = read_matrix<float>(spec.files[0], Empty::allowed, wholes);
    if (list.is_list()) return list;
    throw InputError(spec.files[0].path + " is " + list.shape() +
                     ", but must be one row or one column");
  }
  const std::string kind = spec.text("values", "signed");
  const float high = kind == "whole" ? 9.49F : 1;
  Matrix<float> list = spec.list<float>(spec.size[0]);
  randomize(list, random, kind == "positive" ? 0 : -high, high);
  if (kind != "whole") return list;
  parallel_for(list.size(), 4, [&](Index i) { list[i] = std::lrint(list[i]); });
  return list;
}

// Also throws InputError if some order of adding a file's finite terms could overflow.
inline Matrix<float> terms_of(const Case& spec, Random& random) {
  Matrix<float> terms = list_of(spec, random, Wholes::rounded);
  if (spec.files.empty()) return terms;
  double above = 0, below = 0;
  for (const float term : terms) {
    if (std::isfinite(term)) (term > 0 ? above : below) += std::fabs(term);
  }
  if (std::max(above, below) <= 0.99 * std::numeric_limits<float>::max()) return terms;
  throw InputError(spec.files[0].path + ": a sum of these values can overflow a float");
}

// The first file, of any shape, or else as many rows of `cols` as the size gives.
inline Matrix<float> table_of(const Case& spec, Index cols, Random& random,
                              Wholes wholes = Wholes::exact) {
  if (!spec.files.empty())
    return read_matrix<float>(spec.files[0], Empty::refused, wholes);
  Matrix<float> table = spec.matrix<float>(spec.size[0], cols);
  randomize(table, random);
  return table;
}

}  // namespace stepwise
