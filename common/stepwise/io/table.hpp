// .csv, .tsv and .txt: a row of the matrix on each line, perhaps below some text.
#pragma once

#include <functional>

#include "stepwise/files.hpp"
#include "stepwise/io/lines.hpp"
#include "stepwise/io/rounding.hpp"

namespace stepwise::formats {

using Notes = std::vector<std::string>;  // what the user should hear of the reading
using TakeValue = std::function<void(std::string_view)>;

// Hands over each value's text, with a decimal point. Returns the number of columns.
Index scan_table(Lines& lines, char usual_separator, Header header, Notes& notes,
                 const TakeValue& take);

template <class T>
Matrix<T> read_table(Lines& lines, char usual_separator, Header header, Notes& notes,
                     Rounding<T>& round) {
  // Room for the most that the text could hold costs nothing until it is used.
  constexpr std::size_t batch = 1 << 24;
  std::vector<T> values;
  values.reserve(std::min(lines.bytes_left() / 2 + 1, 16 * batch));
  const auto take = [&](std::string_view text) {
    values.push_back(round(text));
    if (values.size() % batch != 0) return;
    require_host_memory(2.0 * sizeof(T) * values.size(), "the rest of the table");
  };
  const Index cols = scan_table(lines, usual_separator, header, notes, take);
  return cols == 0 ? Matrix<T>::vector(0) : Matrix<T>::of(std::move(values), cols);
}

}  // namespace stepwise::formats
