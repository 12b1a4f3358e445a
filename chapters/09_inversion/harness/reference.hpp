// What the host finds out by an elimination of its own.
#pragma once

#include <optional>
#include <utility>

#include "scaling.hpp"

namespace inversion {

// The host's inverse: in long double, and with the largest entry of all the rows and
// columns that remain as each pivot. It is slow, but its entries hardly grow.
class CompletePivoting {
 public:
  explicit CompletePivoting(const Matrix<double>& a)
      : n_(a.rows()), work_(n_, n_), row_of_(n_, -1), col_of_(n_, -1), best_in_(n_) {
    copy(a, work_);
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
    parallel_for(n_, 8 * n_, [&](Index row) {
      if (row == pivot_row) return;
      Wide* target = &work_(row, 0);
      const Wide multiplier = std::exchange(target[pivot_col], 0);
      if (multiplier == 0 && best_in_[row] != pivot_col) return;
      for (Index col = 0; col < n_; ++col) target[col] -= multiplier * source[col];
      if (col_of_[row] < 0) find_best_in(row);
    });
  }

  Index n_;
  Matrix<Wide> work_;
  std::vector<Index> row_of_, col_of_;  // of the pivots so far, or -1
  std::vector<Index> best_in_;          // each row's largest entry in a free column
};

// A quick proof that a matrix is singular: a column that those before it add up to.
class Dependence {
 public:
  // Eliminates in double precision, which is many times faster than the reference.
  explicit Dependence(const Matrix<double>& given)
      : n_(given.rows()), a_(given), row_of_(n_) {
    const Scaling by(given.view());
    for (Index i = 0; i < a_.size(); ++i) a_[i] *= by.of_matrix(i / n_, i % n_);
    lu_ = a_;
    std::iota(row_of_.begin(), row_of_.end(), 0);
    while (rank_ < n_ && eliminate(rank_)) ++rank_;
  }

  // For any v, the condition number is at least norm1(A) norm1(v) / norm1(A v). So the
  // bound holds whatever rounding did to v, and is large if v is nearly a dependence.
  Wide least_condition() const {
    if (rank_ == n_) return 1;
    std::vector<Wide> v(rank_ + 1);
    v[rank_] = 1;
    for (int round = 0; round < 3; ++round) improve(v);
    const Wide rest = sum_of_sizes(times(v));
    return rest == 0 ? INFINITY : norm1(a_) * sum_of_sizes(v) / rest;
  }

 private:
  // False if rounding errors are all that is left of this column.
  bool eliminate(Index col) {
    Index best = col;
    for (Index row = col; row < n_; ++row) {
      if (std::fabs(lu_(row, col)) > std::fabs(lu_(best, col))) best = row;
    }
    if (std::fabs(lu_(best, col)) < 0x1p-30) return false;
    std::swap_ranges(&lu_(col, 0), &lu_(col, 0) + n_, &lu_(best, 0));
    std::swap(row_of_[col], row_of_[best]);
    const double* source = &lu_(col, 0);
    parallel_for(n_ - col - 1, n_ - col, [&](Index below) {
      double* target = &lu_(col + 1 + below, 0);
      const double multiplier = target[col] /= source[col];
      if (multiplier == 0) return;
      for (Index j = col + 1; j < n_; ++j) target[j] -= multiplier * source[j];
    });
    return true;
  }

  // A v, with the rows in the order of the pivots.
  std::vector<Wide> times(const std::vector<Wide>& v) const {
    std::vector<Wide> product(n_);
    for (Index row = 0; row < n_; ++row) {
      product[row] =
          std::inner_product(v.begin(), v.end(), &a_(row_of_[row], 0), Wide{0});
    }
    return product;
  }

  // Solves for the change that clears A v in the pivots' rows.
  void improve(std::vector<Wide>& v) const {
    std::vector<Wide> change = times(v);
    for (Index row = 0; row < rank_; ++row) {
      for (Index j = 0; j < row; ++j) change[row] -= lu_(row, j) * change[j];
    }
    for (Index row = rank_ - 1; row >= 0; --row) {
      for (Index j = row + 1; j < rank_; ++j) change[row] -= lu_(row, j) * change[j];
      v[row] -= change[row] /= lu_(row, row);
    }
  }

  static Wide sum_of_sizes(const std::vector<Wide>& values) {
    Wide sum = 0;
    for (const Wide value : values) sum += std::fabs(value);
    return sum;
  }

  Index n_, rank_ = 0;
  Matrix<double> a_, lu_;
  std::vector<Index> row_of_;
};

}  // namespace inversion
