// .raw, the text format of libwb: a line "N" or "rows cols", then the values by rows.
#pragma once

#include <ostream>

#include "stepwise/io/lines.hpp"
#include "stepwise/io/rounding.hpp"
#include "stepwise/io/table_writer.hpp"

namespace stepwise::formats {

template <class T>
Matrix<T> read_raw(Lines& lines, Rounding<T>& round) {
  if (!lines.next() || lines.fields().size() > 2) {
    throw InputError("a .raw file starts with a line 'N' or 'rows cols'");
  }
  const Fields size = lines.fields();
  const Index rows = parse_count(size[0]);
  const Index cols = size.size() == 2 ? parse_count(size[1]) : 1;
  const Index promised = element_count(rows, cols);
  const Index present = lines.fields_left();
  if (present < promised) fail_ends_early(present, promised);
  Matrix<T> matrix = size.size() == 2 ? Matrix<T>(rows, cols) : Matrix<T>::vector(rows);

  Index found = 0;
  while (lines.next()) {
    for (const std::string_view field : lines.fields()) {
      if (found == matrix.size()) fail_too_many(matrix.size());
      matrix.data()[found++] = round(field);
    }
  }
  return matrix;
}

template <class T>
void write_raw(std::ostream& out, const Matrix<T>& matrix) {
  out << exact_text(matrix.rows());
  if (!matrix.is_vector()) out << ' ' << exact_text(matrix.cols());
  out << '\n';
  write_rows(out, matrix, ' ');
}

}  // namespace stepwise::formats
