// Cuts a table's line into cells, and tells a number from a word.
#pragma once

#include <cctype>

#include "stepwise/io/lines.hpp"
#include "stepwise/io/number.hpp"

namespace stepwise::formats {

// A space as separator stands for any run of blanks. Spreadsheets leave empty cells at
// the end of a row, and those are dropped.
inline void cut_cells(std::string_view line, char separator, Fields& cells) {
  const auto ends_cell = [&](char letter) {
    return letter == separator || (separator == ' ' && letter == '\t');
  };
  cells.clear();
  for (std::size_t end = 0; end < line.size(); ++end) {
    while (end < line.size() && line[end] == ' ') ++end;
    const std::size_t start = end;
    if (end < line.size() && line[end] == '"') {
      end = std::min(line.find('"', end + 1), line.size());
    }
    while (end < line.size() && !ends_cell(line[end])) ++end;
    std::string_view cell = trimmed(line.substr(start, end - start));
    if (cell.empty() && separator == ' ') continue;
    if (cell.size() > 1 && (cell[0] == '"' || cell[0] == '\'') &&
        cell.back() == cell[0]) {
      cell = trimmed(cell.substr(1, cell.size() - 2));
    }
    cells.push_back(cell);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

inline bool is_number(std::string_view cell) {
  std::string plain = respelled(cell);
  std::replace(plain.begin(), plain.end(), ',', '.');
  double value = 0;
  return parse_whole(plain, value) != std::errc::invalid_argument;
}

// What separates this line's cells, where the file's extension stands for `usual`.
inline char separator_in(std::string_view line, char usual) {
  line = trimmed(line);
  bool quoted = false, tabs = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    quoted = quoted != (line[i] == '"');
    if (quoted) continue;
    if (line[i] == ';') return ';';
    tabs = tabs || (line[i] == '\t' && line[i - 1] != ',' && line[i + 1] != ',');
  }
  if (usual == ',' && tabs) return '\t';
  const bool blanks = line.find(' ') != line.npos && line.find(usual) == line.npos;
  return blanks && is_number(line.substr(0, line.find(' '))) ? ' ' : usual;
}

// What programs write in place of a value: NA, TRUE, #DIV/0! and their kin.
inline bool stands_for_a_value(std::string_view cell) {
  const std::string word = lower_case(cell);
  for (const char* known : {"na", "n/a", "<na>", "null", "none", "true", "false"}) {
    if (word == known) return true;
  }
  constexpr std::string_view of_errors = "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?";
  return cell.size() > 1 && cell[0] == '#' &&
         cell.find_first_not_of(of_errors) == std::string_view::npos;
}

// Text that cannot be a value, nor a damaged one such as 1O or $5.
inline bool is_word(std::string_view cell) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) || c > 127; };
  const std::size_t digit = cell.find_first_of("0123456789");
  const std::string_view before = cell.substr(0, digit);
  // In UTF-8 these start dashes and the euro sign, and the wide digits of East Asia.
  const bool sign = starts_with(cell, "\xe2") || starts_with(cell, "\xef\xbc");
  return std::any_of(before.begin(), before.end(), is_letter) && !sign &&
         !is_number(cell) && !stands_for_a_value(cell);
}

inline bool is_comment(std::string_view line) {
  return line[0] == '#' &&
         !stands_for_a_value(line.substr(0, line.find_first_of(",;\t")));
}

// Whether a row is a title or a header, by its cells from `first` on.
inline bool is_text(const Fields& cells, std::size_t first) {
  const auto word = std::find_if(cells.begin() + first, cells.end(), is_word);
  return word != cells.end() && std::none_of(cells.begin() + first, word, is_number);
}

}  // namespace stepwise::formats
