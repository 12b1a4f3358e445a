// How accurate a matrix product is, as one number by which to compare two programs.
#pragma once

#include <cmath>
#include <numeric>

#include "stepwise/host/parallel.hpp"
#include "stepwise/matrix.hpp"

namespace stepwise {

// The root mean square of c's errors against a * b in double precision, over that of
// the entries themselves, in up to 32 evenly spaced rows. NaN if one is not finite.
inline double relative_error(const Matrix<float>& a, const Matrix<float>& b,
                             const Matrix<float>& c) {
  const Index rows = std::min<Index>(c.rows(), 32);
  std::vector<double> errors(rows), sizes(rows);
  parallel_for(rows, b.size(), [&](Index i) {
    const Index row = i * c.rows() / rows;
    std::vector<double> exact(c.cols());
    for (Index k = 0; k < a.cols(); ++k) {
      const double factor = a(row, k);
      for (Index col = 0; col < c.cols(); ++col) exact[col] += factor * b(k, col);
    }
    for (Index col = 0; col < c.cols(); ++col) {
      errors[i] += std::pow(c(row, col) - exact[col], 2);
      sizes[i] += std::pow(exact[col], 2);
    }
  });
  const double error = std::accumulate(errors.begin(), errors.end(), 0.0);
  const double size = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  return error == 0 ? 0 : std::sqrt(error / size);
}

}  // namespace stepwise
