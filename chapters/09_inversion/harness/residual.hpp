// Norms, and how far a product of two matrices is from the identity. Sums are in long
// double, so that they measure the step's rounding and not their own.
#pragma once

#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "stepwise/judge/product_screen.hpp"
#include "stepwise/verify.hpp"

namespace inversion {

using namespace stepwise;
using Wide = long double;

constexpr double eps = std::numeric_limits<double>::epsilon();

// Unlike std::max, never loses a NaN.
inline Wide worse(Wide a, Wide b) { return a > b || std::isnan(a) ? a : b; }

// The largest sum of magnitudes in a column of the n x n matrix element(row, col).
template <class Element>
Wide norm1(Index n, Element element) {
  std::vector<Wide> sums(n);
  parallel_ranges(n, n, [&](Index first, Index last) {
    for (Index row = 0; row < n; ++row) {
      for (Index col = first; col < last; ++col)
        sums[col] += std::fabs(element(row, col));
    }
  });
  return std::accumulate(sums.begin(), sums.end(), Wide{0}, worse);
}

template <class T>
Wide norm1(const Matrix<T>& a) {
  return norm1(a.rows(), [&](Index row, Index col) { return a(row, col); });
}

// The sum of magnitudes in one column of left * right - I.
inline Wide column_residual(const Matrix<double>& left, const Matrix<double>& right,
                            Index col) {
  std::vector<std::pair<Index, double>> terms;  // many files are mostly zeros
  terms.reserve(right.rows());
  for (Index k = 0; k < right.rows(); ++k) {
    if (right(k, col) != 0) terms.emplace_back(k, right(k, col));
  }
  Wide total = 0;
  for (Index row = 0; row < left.rows(); ++row) {
    Wide sum = row == col ? -1 : 0;
    for (const auto& [k, factor] : terms) sum += Wide{left(row, k)} * factor;
    total += std::fabs(sum);
  }
  return total;
}

// The columns of left * right - I that look largest when its rows are added up with
// random signs. That involves every entry of both factors, yet takes only n^2 steps.
inline std::vector<Index> suspect_columns(const Matrix<double>& left,
                                          const Matrix<double>& right) {
  using namespace screen;
  constexpr Index wanted = 16;
  const Index n = left.rows();
  Random random;
  const Thin<double> signs = random_signs<double>(n, random);
  const Thin<double> sums = project<true>(right, project<true>(left, signs));
  std::vector<Wide> sizes(n);
  for (Index col = 0; col < n; ++col) {
    for (std::size_t i = 0; i < signs[col].values.size(); ++i) {
      sizes[col] += std::fabs(sums[col].values[i] - signs[col].values[i]);
    }
  }
  return largest_at(n, wanted, [&](Index col) { return sizes[col]; });
}

// Work that takes the host about a second.
constexpr double affordable_terms = 1 << 28;

// norm1(left * right - I), for finite matrices. For large ones it is the largest of the
// suspect columns, which may be a little less.
inline Wide residual_norm(const Matrix<double>& left, const Matrix<double>& right) {
  const Index n = left.rows();
  const Index zeros = std::count(right.begin(), right.end(), 0.0);
  const bool cheap = static_cast<double>(right.size() - zeros) * n <= affordable_terms;
  const auto cols = cheap ? screen::all_but(n) : suspect_columns(left, right);
  std::vector<Wide> sums(cols.size());
  parallel_for(cols.size(), n * n,
               [&](Index i) { sums[i] = column_residual(left, right, cols[i]); });
  return std::accumulate(sums.begin(), sums.end(), Wide{0}, worse);
}

// A residual's norm in units of what rounding alone could explain.
inline double scaled_residual(Wide residual, Index n, Wide condition) {
  return residual == 0 ? 0 : static_cast<double>(residual / (n * eps * condition));
}

constexpr double most_residual = 4;

}  // namespace inversion
