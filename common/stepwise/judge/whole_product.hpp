// Factors whose product is exact in any precision from BF16 up, however long the
// sum.
//
// No element is zero, so every term shows. Yet the sums stay small, because all terms
// but the last few come in runs of 14, in which the second 7 cancel the first. A tile's
// depth is a power of two, so a lost tile does not cancel too.
#pragma once

#include "stepwise/factors.hpp"

namespace stepwise {

constexpr Index cancelling_run = 14;

inline Index cancelling_terms(Index k) {
  return std::max<Index>(k - 1, 0) / cancelling_run * cancelling_run;
}

// With `twelve_bits`, the terms that remain also need more digits than TF32 has.
inline FactorPair whole_factors(Index m, Index n, Index k, bool twelve_bits) {
  const Index paired = cancelling_terms(k), half = cancelling_run / 2;
  const auto element = [&](Index line, Index term, bool of_b) {
    const bool echo = term < paired && term % cancelling_run >= half;
    const Index original = echo ? term - half : term;
    const std::uint64_t bits = Random(2 * (line * k + original) + of_b).bits();
    const bool wide = twelve_bits && term >= paired && term % 2 == of_b;
    const float size = wide ? 2049 + (bits & 2046) : 1 + (bits & 1);
    return (bits >> 63 == 1) != (echo && of_b) ? -size : size;
  };
  FactorPair whole{Matrix<float>(m, k), Matrix<float>(k, n)};
  parallel_for(m * k, 16, [&](Index i) { whole.a[i] = element(i / k, i % k, false); });
  parallel_for(k * n, 16, [&](Index i) { whole.b[i] = element(i % n, i / n, true); });
  return whole;
}

// Compares every entry of c with the sum of the terms that do not cancel.
template <class T>
Verdict verify_whole_product(const Matrix<T>& a, const Matrix<T>& b,
                             const Matrix<float>& c) {
  const Index first = cancelling_terms(a.cols());
  return verify_each(c, cancelling_run, [&](Index row, Index col) {
    double sum = 0;
    for (Index term = first; term < a.cols(); ++term) {
      sum +=
          double{static_cast<float>(a(row, term))} * static_cast<float>(b(term, col));
    }
    return sum;
  });
}

}  // namespace stepwise
