// What all this chapter's operations share: an array, and a list of indices into it.
#pragma once

#include "index_list.hpp"

namespace indexed_copy {

// A vector for --size N, and a matrix for --size ROWSxCOLS.
inline Matrix<float> draw_array(const Size& size, Random& random) {
  const Index cols = size.size() > 1 ? size[1] : 1;
  require_device_memory(1.0 * sizeof(float) * size[0] * cols);
  auto array =
      size.size() > 1 ? Matrix<float>(size[0], cols) : Matrix<float>::vector(size[0]);
  randomize(array, random);
  return array;
}

template <class T>
Size size_of(const Matrix<T>& array) {
  return array.is_vector() ? Size{array.size()} : Size{array.rows(), array.cols()};
}

template <class T>
std::string details_of(const IndexList& indices) {
  return formats::type_name<T>() + "s; " + indices.details();
}

// All but how to draw and load.
inline Operation indexed_operation(std::string summary, std::string inputs) {
  Operation operation;
  operation.summary = std::move(summary);
  operation.size_form = "ROWSxCOLS";
  operation.inputs = std::move(inputs);
  operation.gpu_size = {1 << 26};
  operation.cpu_size = {1 << 18};
  operation.flags = index_flags();
  operation.flags.push_back(order_flag);
  return operation;
}

}  // namespace indexed_copy
