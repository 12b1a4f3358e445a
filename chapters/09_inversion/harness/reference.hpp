// The host's inverse: in long double, and with the largest entry of all the rows and
// columns that remain as each pivot. It is slow, but its entries hardly grow.
#pragma once

#include <optional>
#include <utility>

#include "residual.hpp"

namespace inversion {

class CompletePivoting {
 public:
  explicit CompletePivoting(const Matrix<double>& a)
      : n_(a.rows()), work_(n_, n_), row_of_(n_, -1), col_of_(n_, -1), best_in_(n_) {
    stepwise::copy(a, work_);
    for (Index row = 0; row < n_; ++row) find_best_in(row);
  }

  // Nothing if a pivot is exactly zero.
  std::optional<Matrix<Wide>> inverse() {
    for (Index done = 0; done < n_; ++done) {
      const Index row = best_row();
      if (work_(row, best_in_[row]) == 0) return std::nullopt;
      eliminate(row, best_in_[row]);
    }
    Matrix<Wide> ordered(n_, n_);
    for (Index row = 0; row < n_; ++row) {
      for (Index col = 0; col < n_; ++col) {
        ordered(row, col) = work_(row_of_[row], col_of_[col]);
      }
    }
    return ordered;
  }

 private:
  void find_best_in(Index row) {
    Wide largest = -1;
    for (Index col = 0; col < n_; ++col) {
      if (row_of_[col] >= 0 || std::fabs(work_(row, col)) <= largest) continue;
      largest = std::fabs(work_(row, col));
      best_in_[row] = col;
    }
  }

  Index best_row() const {
    const auto size = [&](Index row) {
      return col_of_[row] < 0 ? std::fabs(work_(row, best_in_[row])) : -1;
    };
    Index best = 0;
    for (Index row = 1; row < n_; ++row) best = size(row) > size(best) ? row : best;
    return best;
  }

  void eliminate(Index pivot_row, Index pivot_col) {
    row_of_[pivot_col] = pivot_row;
    col_of_[pivot_row] = pivot_col;
    Wide* source = &work_(pivot_row, 0);
    const Wide pivot = std::exchange(source[pivot_col], 1);
    for (Index col = 0; col < n_; ++col) source[col] /= pivot;
    stepwise::parallel_ranges(n_, 8 * n_, [&](Index first, Index last) {
      for (Index row = first; row < last; ++row) {
        if (row == pivot_row) continue;
        Wide* target = &work_(row, 0);
        const Wide multiplier = std::exchange(target[pivot_col], 0);
        if (multiplier == 0 && best_in_[row] != pivot_col) continue;
        for (Index col = 0; col < n_; ++col) target[col] -= multiplier * source[col];
        if (col_of_[row] < 0) find_best_in(row);
      }
    });
  }

  Index n_;
  Matrix<Wide> work_;
  std::vector<Index> row_of_, col_of_;  // of the pivots so far, or -1
  std::vector<Index> best_in_;          // each row's largest entry in a free column
};

}  // namespace inversion
