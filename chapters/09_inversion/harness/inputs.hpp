// The matrices that the chapter draws, and those that it accepts from files.
#pragma once

#include <cmath>

#include "stack.hpp"
#include "stepwise/question.hpp"

namespace inversion {

inline stepwise::Flag matrix_flag(const std::string& usual) {
  return {"matrix", "general|dominant|hilbert|growth",
          "the kind of matrix to draw (default " + usual + ")", true};
}

inline Origin drawn_as(const std::string& kind) {
  if (kind == "hilbert") return {"the Hilbert matrix"};
  if (kind == "growth") return {"the growth matrix"};
  return {kind == "general" ? "the random draw" : "the diagonally dominant draw", true};
}

// `count` matrices, one below the other.
inline Matrix<double> draw_matrices(const stepwise::Case& spec, const std::string& kind,
                                    Index n, Index count, stepwise::Random& random) {
  auto values = spec.matrix<double>(count * n, n);
  randomize(values, random);
  for (Index line = 0; line < count * n && kind != "general"; ++line) {
    const Index row = line % n;
    double* entries = &values(line, 0);
    if (kind == "dominant") {  // the diagonal outweighs the rest of its row and column
      entries[row] += std::copysign(n, entries[row]);
    } else if (kind == "hilbert") {  // its rows are nearly dependent
      for (Index col = 0; col < n; ++col) entries[col] = 1.0 / (row + col + 1);
    } else {  // partial pivoting doubles the last column at every step
      for (Index col = 0; col < n - 1; ++col)
        entries[col] = col < row ? -1 : col == row;
    }
  }
  return values;
}

inline Matrix<double> read_finite(const stepwise::InputFile& file) {
  auto values = stepwise::read_matrix<double>(file);
  for (Index i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) continue;
    throw stepwise::InputError(file.path + " is not finite: row " +
                               std::to_string(i / values.cols()) + ", column " +
                               std::to_string(i % values.cols()) + " holds " +
                               stepwise::exact_text(values[i]));
  }
  return values;
}

}  // namespace inversion
