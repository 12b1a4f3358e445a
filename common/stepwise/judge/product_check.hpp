// Recomputes a product's entries, and allows each what rounding can do to it.
#pragma once

#include "stepwise/judge/product_screen.hpp"
#include "stepwise/verify_product.hpp"

namespace stepwise {

namespace screen {

// [tolerance]
// What rounding can plausibly do to a sum of `terms` products. Each addition errs by
// up to one roundoff of the partial sum, up or down, and such errors add like a random
// walk. `peak` is the largest partial sum; `norm`, the root of the terms' squares, is
// about what they would reach in a random order.
template <class T>
Wide<T> plausible_error(Wide<T> terms, Wide<T> peak, Wide<T> norm) {
  const Wide<T> roundoff = std::numeric_limits<T>::epsilon() / 2;
  const Wide<T> underflow = terms * std::numeric_limits<T>::denorm_min();
  return 4 * std::sqrt(terms) * roundoff * std::max(peak, norm) + underflow;
}
// [/tolerance]

// What sums in T really do with one entry's terms, where chance is a poor guide. They
// are dealt out to several accumulators, as the lanes of a kernel might share them.
template <class T>
struct SecondOpinion {
  Wide<T> drift = 0;  // equal terms, for one, round the same way every time
  Wide<T> peak = 0;   // terms of alternating sign do not cancel in every order
  bool may_overflow = false;

  SecondOpinion(const Matrix<T>& a, const Matrix<T>& b, Index row, Index col) {
    for (const Index ways : {1, 2, 4, 32}) {
      std::array<T, 32> rounded{};
      std::array<Wide<T>, 32> exact{};
      Wide<T> magnitude = 0;
      for (Index k = 0; k < a.cols(); ++k) {
        const Wide<T> term = Wide<T>{a(row, k)} * b(k, col);
        const Index way = k & (ways - 1);
        rounded[way] = static_cast<T>(rounded[way] + term);
        exact[way] += term;
        if (std::isfinite(term)) magnitude += std::fabs(term);
        if (!std::isfinite(rounded[way])) continue;
        drift = std::max(drift, std::fabs(rounded[way] - exact[way]));
        peak = std::max(peak, std::fabs(exact[way]));
      }
      may_overflow = magnitude > std::numeric_limits<T>::max();
    }
  }
};

// Recomputes the entries of a product, a strip of one row at a time.
template <class T>
struct StripCheck {
  static constexpr Index width = 256;

  const Matrix<T>&a, &b, &c;
  const std::vector<Index>& cols;  // column j of b belongs to column cols[j] of c
  const Shortfall& shortfall;
  Comparison& comparison;

  void run(Index row, Index first) {
    const Index count = std::min(width, b.cols() - first);
    std::array<Wide<T>, width> sums{};
    std::array<Wide<T>, width> peaks{};
    std::array<Wide<T>, width> squares{};
    Wide<T> terms = 0;
    for (Index k = 0; k < a.cols(); ++k) {
      const Wide<T> factor = a(row, k);
      const T* others = &b(k, first);
      if (factor != 0) ++terms;
      for (Index j = 0; j < count; ++j) {
        const Wide<T> term = factor * others[j];
        sums[j] += term;
        peaks[j] = std::max(peaks[j], std::fabs(sums[j]));
        squares[j] += term * term;
      }
    }
    for (Index j = 0; j < count; ++j) {
      judge(row, first + j, sums[j], terms, peaks[j], std::sqrt(squares[j]));
    }
  }

  void judge(Index row, Index j, Wide<T> expected, Wide<T> terms, Wide<T> peak,
             Wide<T> norm) {
    const T got = c(row, cols[j]);
    Wide<T> allowed = plausible_error<T>(terms, peak, norm);
    Wide<T> coarse = shortfall.truncation * terms * std::max(peak, norm);
    coarse += shortfall.roundoff * std::fabs(expected) + shortfall.underflow;
    if (!(std::fabs(got - expected) <= allowed + coarse)) {
      const SecondOpinion<T> opinion(a, b, row, j);
      allowed = std::max(allowed, plausible_error<T>(terms, opinion.peak, 0)) +
                2 * opinion.drift;
      if (opinion.may_overflow && !std::isfinite(got)) expected = got;
    }
    allowed += coarse;
    if (std::isinf(got) &&
        (got > 0 ? expected : -expected) + allowed > shortfall.largest) {
      expected = got;
    }
    comparison.add(row, cols[j], got, expected, static_cast<double>(allowed));
  }
};

template <class T>
Comparison compare(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& c,
                   const std::vector<Index>& rows, const std::vector<Index>& cols,
                   const Shortfall& shortfall) {
  constexpr Index width = StripCheck<T>::width;
  const auto row_count = static_cast<Index>(rows.size());
  const auto compare_range = [&](Index first, Index last, Comparison& tally) {
    StripCheck<T> check{a, b, c, cols, shortfall, tally};
    for (Index strip = first; strip < last; ++strip) {
      check.run(rows[strip % row_count], strip / row_count * width);
    }
  };
  return compare_ranges(row_count * divide_up(b.cols(), width),
                        a.cols() * std::min(width, b.cols()), compare_range);
}

template <class T>
Matrix<T> columns_of(const Matrix<T>& matrix, const std::vector<Index>& cols) {
  Matrix<T> chosen(matrix.rows(), static_cast<Index>(cols.size()));
  for (Index row = 0; row < chosen.rows(); ++row) {
    for (Index j = 0; j < chosen.cols(); ++j) chosen(row, j) = matrix(row, cols[j]);
  }
  return chosen;
}

template <class T>
bool all_finite(const Matrix<T>& matrix) {
  return std::all_of(matrix.begin(), matrix.end(),
                     [](T value) { return std::isfinite(value); });
}

}  // namespace screen

template <class T>
Verdict verify_product(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& c,
                       double exhaustive_terms, const Shortfall& shortfall) {
  using namespace screen;
  if (a.cols() != b.rows() || c.rows() != a.rows() || c.cols() != b.cols()) {
    return Verdict::failure("a " + c.shape() + " matrix cannot be the product of " +
                            a.shape() + " and " + b.shape());
  }
  if (c.size() == 0) return Comparison().verdict();

  const double terms = static_cast<double>(c.size()) * static_cast<double>(a.cols());
  if (terms > exhaustive_terms) {
    Random random;
    const std::vector<Index> rows = suspects<false>(a, b, c, random);
    const std::vector<Index> cols = suspects<true>(a, b, c, random);
    Comparison total = compare(a, b, c, rows, all_but(c.cols()), shortfall);
    total.merge(
        compare(a, columns_of(b, cols), c, all_but(c.rows(), rows), cols, shortfall));

    // A NaN or an infinity that belongs in the result blinds the projections.
    Verdict verdict = total.verdict();
    verdict.message = "screened all, recomputed some: " + verdict.message;
    if (!verdict.passed || all_finite(c)) return verdict;
  }
  return compare(a, b, c, all_but(c.rows()), all_but(c.cols()), shortfall).verdict();
}

}  // namespace stepwise
