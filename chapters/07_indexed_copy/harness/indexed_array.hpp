// What all this chapter's operations share: an array, and a list of indices into it.
#pragma once

#include "../launchers.hpp"
#include "index_list.hpp"
#include "stepwise/operation.hpp"

namespace indexed_copy {

// That of these files, which must meet in one. Drawn values are floats.
inline ElementType type_of(const Case& spec, int one, int other = 0) {
  if (spec.files.empty()) return ElementType::float32;
  return common_type(element_type_of(spec.files[one]),
                     element_type_of(spec.files[other]));
}

// That file, or else a vector for a size N and a matrix for ROWSxCOLS.
template <class T>
Matrix<T> array_of(const Case& spec, int file, const Size& size, Random& random) {
  if (!spec.files.empty()) return read_exactly<T>(spec.files[file]);
  Matrix<T> array =
      size.size() > 1 ? spec.matrix<T>(size[0], size[1]) : spec.list<T>(size[0]);
  randomize<T>(array, random, -1, 1);
  return array;
}

// Passes the latest array as a Source or a Destination.
template <template <class> class Role, class T>
const Matrix<T>& as(Question& question, const Matrix<T>& array) {
  using Pointer = decltype(Role<T>::data);
  question.bundle([&array](Pointer data) { return Role<T>{data, array.size()}; });
  return array;
}

template <class T>
void report(Question& question, const Matrix<T>& array, const IndexList& indices,
            double values_moved) {
  question.report(
      array.is_vector() ? Size{array.size()} : Size{array.rows(), array.cols()},
      traffic(indices.bytes() + values_moved * sizeof(T)),
      type_name<T>() + "s; " + indices.details());
}

inline Operation indexed_operation(const char* summary, const char* inputs,
                                   const Pose& pose) {
  Operation operation{summary, "ROWSxCOLS", inputs, {1 << 26}, {1 << 18}, pose};
  operation.flags = {
      {"pattern", "random|sequential|strided|repeated",
       "of drawn indices (default random, a permutation)", true},
      {"stride", "N", "of the strided pattern (default 32)", true},
      {"count", "N", "how many indices to draw (default: one for each)", true},
      {"index-bits", "32|64", "on the device (default 32, if that is enough)"},
      {"order", "row|column",
       "whether linear indices count along rows (default) or down columns"}};
  return operation;
}

template <template <class, class> class Signature>
Operation with_all(Operation operation, const Launchers<Signature>& launchers) {
  launchers.for_each([&](const auto& one) { operation.launchers.emplace_back(one); });
  return operation;
}

}  // namespace indexed_copy
