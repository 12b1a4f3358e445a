// Reads decimal commas, and refuses a table whose commas or points could mean two
// things.
#pragma once

#include "stepwise/host/text.hpp"
#include "stepwise/io/lines.hpp"

namespace stepwise::formats {

inline bool is_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

class DecimalMarks {
 public:
  // The cell with a decimal point. The result lasts until the next call.
  std::string_view pointed(std::string_view cell) {
    const auto is_mark = [](char letter) { return letter == '.' || letter == ','; };
    const auto mark = std::find_if(cell.begin(), cell.end(), is_mark);
    if (mark == cell.end()) return cell;
    if (cell.back() == ',' || std::any_of(mark + 1, cell.end(), is_mark)) {
      throw InputError(in_quotes(cell) + " is not a number; leave out the marks of " +
                       "thousands, and if commas separate values, name the file .csv");
    }
    if (first_.empty()) first_ = cell, mark_ = *mark;
    if (*mark != mark_) {
      throw InputError(in_quotes(cell) + " and " + in_quotes(first_) +
                       " differ in their decimal marks; use one kind");
    }
    // As in -12,345, but not in 0,345 or 12,34.
    const std::size_t place = mark - cell.begin();
    const std::size_t start = may_group_ ? cell.find_first_not_of("+-") : place;
    may_group_ = place > start && place - start <= 3 && cell[start] != '0' &&
                 cell.size() == place + 4 && is_digits(cell.substr(place + 1));
    if (mark_ == '.') return cell;
    return buffer_.assign(cell).replace(place, 1, ".");
  }

  // Only the whole table shows whether its marks were decimal ones. Where semicolons
  // separate the values a comma is the usual mark, and elsewhere a point.
  void settle(char separator, Index cols) const {
    if (mark_ == ',' && cols == 1 && (separator == ' ' || separator == ';')) {
      throw InputError(in_quotes(first_) + " could be one value or two; for one, use " +
                       "a decimal point, and for two, a .csv file without semicolons");
    }
    if (!first_.empty() && may_group_ && (mark_ == ',') != (separator == ';')) {
      throw InputError("the mark in " + in_quotes(first_) + " could be a decimal one " +
                       "or set off thousands; use decimal points, between commas");
    }
  }

 private:
  std::string_view first_;  // of the cells that have a mark
  char mark_ = '.';
  bool may_group_ = true;
  std::string buffer_;
};

}  // namespace stepwise::formats
