// Writes the rows of a matrix as text that reads back exactly.
#pragma once

#include <ostream>

#include "stepwise/io/number.hpp"
#include "stepwise/matrix.hpp"

namespace stepwise::formats {

template <class T>
void write_rows(std::ostream& out, const Matrix<T>& matrix, char separator) {
  for (Index i = 0; i < matrix.size(); ++i) {
    out << exact_text(matrix[i]) << ((i + 1) % matrix.cols() == 0 ? '\n' : separator);
  }
}

// A row 0, 1, 2... above fractions would be taken for a header, so its 0 becomes 0.0.
template <class T>
void write_table(std::ostream& out, const Matrix<T>& matrix, char separator) {
  bool like_header = matrix.rows() > 1 && matrix.cols() > 0;
  for (Index i = 0; i < matrix.size() && like_header; ++i) {
    const std::string text = exact_text(matrix[i]);
    like_header = i < matrix.cols() ? text == exact_text(i) : has_point(text);
  }
  out << (like_header ? "0." : "");
  write_rows(out, matrix, separator);
}

}  // namespace stepwise::formats
