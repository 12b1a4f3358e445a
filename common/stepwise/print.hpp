// Prints vectors and matrices in aligned columns, leaving out the middle of large ones.
#pragma once

#include <iostream>
#include <string>
#include <type_traits>
#include <vector>

#include "stepwise/host/cells.hpp"
#include "stepwise/matrix.hpp"

namespace stepwise {

// Significant digits, not decimals: 0.001 must not print as 0.00.
template <class T>
std::string cell_text(T value) {
  if constexpr (std::is_integral_v<T>) {
    return exact_text(value);
  } else {
    return rounded_text(value, 6);
  }
}

template <class T>
void print(const std::string& name, View<T> view, std::ostream& out = std::cout) {
  print_cells(out, name + " (" + shape_text(view.rows, view.cols) + ")", view.rows,
              view.cols,
              [&](Index row, Index col) { return cell_text(view(row, col)); });
}

template <class T>
void print(const std::string& name, const T* values, Index length,
           std::ostream& out = std::cout) {
  print_cells(out, name + " (" + std::to_string(length) + ")", 1, length,
              [&](Index, Index col) { return cell_text(values[col]); });
}

template <class T>
void print(const std::string& name, const std::vector<T>& values,
           std::ostream& out = std::cout) {
  print(name, values.data(), static_cast<Index>(values.size()), out);
}

template <class T>
void print(const std::string& name, const Matrix<T>& matrix,
           std::ostream& out = std::cout) {
  if (matrix.is_vector()) {
    print(name, matrix.data(), matrix.size(), out);
  } else {
    print(name, matrix.view(), out);
  }
}

}  // namespace stepwise
