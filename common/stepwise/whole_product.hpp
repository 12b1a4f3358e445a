// Factors whose product is exact in any precision from BF16 up, however long the sum.
//
// No element is zero, so every term shows. Yet the sums stay small, because all terms
// but the last few come in runs of 14, in which the second 7 cancel the first. A tile's
// depth is a power of two, so a lost tile does not cancel too.
#pragma once

#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"

namespace stepwise {

struct WholeProduct {
  static constexpr Index run = 14;

  Matrix<float> a, b;

  // With `twelve_bits`, the terms that remain also need more digits than TF32 has.
  WholeProduct(Index m, Index n, Index k, bool twelve_bits) : a(m, k), b(k, n) {
    const Index paired = cancelling(k);
    const auto element = [&](Index line, Index term, bool of_b) {
      const bool echo = term < paired && term % run >= run / 2;
      const Index original = echo ? term - run / 2 : term;
      const std::uint64_t bits = Random(2 * (line * k + original) + of_b).bits();
      const bool wide = twelve_bits && term >= paired && term % 2 == of_b;
      const float size = wide ? 2049 + (bits & 2046) : 1 + (bits & 1);
      return (bits >> 63 == 1) != (echo && of_b) ? -size : size;
    };
    parallel_ranges(a.size(), 16, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) a[i] = element(i / k, i % k, false);
    });
    parallel_ranges(b.size(), 16, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) b[i] = element(i % n, i / n, true);
    });
  }

  // Compares every entry of c with the sum of the terms that do not cancel.
  static Verdict verify(const Matrix<float>& a, const Matrix<float>& b,
                        const Matrix<float>& c) {
    const auto compare_range = [&](Index first, Index last, Comparison& part) {
      for (Index row = first; row < last; ++row) {
        std::vector<double> sums(c.cols());
        for (Index term = cancelling(a.cols()); term < a.cols(); ++term) {
          const double factor = a(row, term);
          for (Index col = 0; col < c.cols(); ++col) sums[col] += factor * b(term, col);
        }
        for (Index col = 0; col < c.cols(); ++col)
          part.add(row, col, c(row, col), sums[col], 0);
      }
    };
    return compare_ranges(c.rows(), run * c.cols(), compare_range).verdict();
  }

  static Index cancelling(Index k) { return std::max<Index>(k - 1, 0) / run * run; }
};

}  // namespace stepwise
