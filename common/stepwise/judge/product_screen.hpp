// Finds the rows of a matrix product that are most likely wrong, without computing it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <vector>

#include "stepwise/host/parallel.hpp"
#include "stepwise/matrix.hpp"
#include "stepwise/randomize.hpp"

namespace stepwise::screen {

// The precision of the reference for a product in T.
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;

// One row of a thin matrix: a few projections, and the variance that each would have
// if all the signs that went into it were random.
template <class T>
struct Projected {
  std::array<Wide<T>, 3> values{};
  Wide<T> variance = 0;
};

template <class T>
using Thin = std::vector<Projected<T>>;

// matrix * thin, or with `transposed` the transpose of matrix times thin.
template <bool transposed, class T>
Thin<T> project(const Matrix<T>& matrix, const Thin<T>& thin) {
  const Index length = transposed ? matrix.cols() : matrix.rows();
  const Index inner = transposed ? matrix.rows() : matrix.cols();
  Thin<T> result(length);
  parallel_ranges(length, inner, [&](Index first, Index last) {
    for (Index row = transposed ? 0 : first; row < (transposed ? inner : last); ++row) {
      for (Index col = transposed ? first : 0; col < (transposed ? last : inner);
           ++col) {
        const Wide<T> weight = matrix(row, col);
        const Projected<T>& from = thin[transposed ? row : col];
        Projected<T>& to = result[transposed ? col : row];
        for (std::size_t i = 0; i < to.values.size(); ++i) {
          to.values[i] += weight * from.values[i];
        }
        to.variance += weight * weight * from.variance;
      }
    }
  });
  return result;
}

template <class T>
Thin<T> random_signs(Index length, Random& random) {
  Thin<T> signs(length);
  for (Projected<T>& row : signs) {
    for (Wide<T>& value : row.values) value = random.bits() % 2 == 0 ? 1 : -1;
    row.variance = 1;
  }
  return signs;
}

// How far apart two projections of a row are, relative to the size of its entries.
template <class T>
Wide<T> suspicion(const Projected<T>& got, const Projected<T>& expected) {
  Wide<T> squares = 0;
  for (std::size_t i = 0; i < got.values.size(); ++i) {
    const Wide<T> difference = got.values[i] - expected.values[i];
    squares += difference * difference;
  }
  if (squares == 0) return 0;
  const Wide<T> relative = squares / (got.variance + expected.variance);
  return std::isnan(relative) ? std::numeric_limits<Wide<T>>::infinity() : relative;
}

inline std::vector<Index> all_but(Index count, const std::vector<Index>& sorted = {}) {
  std::vector<Index> positions;
  for (Index i = 0; i < count; ++i) {
    if (!std::binary_search(sorted.begin(), sorted.end(), i)) positions.push_back(i);
  }
  return positions;
}

// The `wanted` positions of [0, count) with the largest size(position).
template <class SizeAt>
std::vector<Index> largest_at(Index count, Index wanted, SizeAt size) {
  std::vector<Index> order = all_but(count);
  const auto cut = order.begin() + std::min(wanted, count);
  std::partial_sort(order.begin(), cut, order.end(),
                    [&](Index i, Index j) { return size(i) > size(j); });
  return {order.begin(), cut};
}

// If C = AB then Cx = A(Bx) for any x, and that is cheap to compute. Returns the rows
// of C where the two sides differ most, the first and last, and a few at random. With
// `transposed`, the columns.
template <bool transposed, class T>
std::vector<Index> suspects(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& c,
                            Random& random) {
  constexpr Index most_suspect = 8;
  constexpr int at_random = 4;
  const Thin<T> signs = random_signs<T>(transposed ? c.rows() : c.cols(), random);
  const Thin<T> got = project<transposed>(c, signs);
  const Thin<T> expected = project<transposed>(
      transposed ? b : a, project<transposed>(transposed ? a : b, signs));

  const auto length = static_cast<Index>(got.size());
  const std::vector<Index> worst = largest_at(
      length, most_suspect, [&](Index i) { return suspicion(got[i], expected[i]); });

  std::set<Index> chosen(worst.begin(), worst.end());
  chosen.insert({0, length - 1});
  for (int i = 0; i < at_random; ++i)
    chosen.insert(random.uniform<Index>(0, length - 1));
  return {chosen.begin(), chosen.end()};
}

}  // namespace stepwise::screen
