// Lays text out in aligned columns, without the middle of a large table.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <ostream>
#include <string>
#include <vector>

#include "stepwise/index.hpp"

namespace stepwise {

constexpr Index left_out = -1;

// All positions of a short range; of a long one, three at each end.
inline std::vector<Index> shown_positions(Index count) {
  if (count > 8) return {0, 1, 2, left_out, count - 3, count - 2, count - 1};
  std::vector<Index> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Asks `cell` only for the positions that it shows.
inline void print_cells(std::ostream& out, const std::string& title, Index rows,
                        Index cols,
                        const std::function<std::string(Index, Index)>& cell) {
  out << title << '\n';
  if (cols == 0) return;

  std::vector<std::vector<std::string>> lines;
  std::vector<std::size_t> widths(shown_positions(cols).size());
  for (const Index row : shown_positions(rows)) {
    auto& line = lines.emplace_back();
    for (const Index col : shown_positions(cols)) {
      line.push_back(row == left_out || col == left_out ? "..." : cell(row, col));
      widths[line.size() - 1] = std::max(widths[line.size() - 1], line.back().size());
    }
  }
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      out << std::string(2 + widths[i] - line[i].size(), ' ') << line[i];
    }
    out << '\n';
  }
}

}  // namespace stepwise
