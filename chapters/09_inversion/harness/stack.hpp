// Square matrices of one order, one below the other, on their way to a step and back.
#pragma once

#include <optional>
#include <string>

#include "scaling.hpp"

namespace inversion {

// A step sees a matrix as it was given, unless its scaling matters: then it sees it
// equilibrated, and the inverse is scaled back.
class Stack {
 public:
  Stack(Matrix<double> values, Index count, std::string origin, bool random = false)
      : given(std::move(values)),
        n(given.cols()),
        count(count),
        origin(std::move(origin)),
        random(random),
        scalings_(count) {
    parallel_for(count, 8 * n * n, [&](Index i) {
      Scaling scaling({given.data() + i * n * n, n, n});
      if (count == 1) hollow = scaling.hollow();
      if (scaling.matters()) scalings_[i] = std::move(scaling);
    });
  }

  Matrix<double> given;
  Index n, count;
  std::string origin;   // a file's name, or that of a kind of drawn matrix
  bool random;          // and so, as good as certainly, not singular
  bool hollow = false;  // the one matrix has too many zeros to have an inverse

  bool scaled(Index i) const { return scalings_[i].has_value(); }

  bool any_scaled() const {
    return std::any_of(scalings_.begin(), scalings_.end(),
                       [](const auto& scaling) { return scaling.has_value(); });
  }

  // An element of the step's inverse of matrix i, times this, is the user's.
  Wide back(Index i, Index row, Index col) const {
    const std::optional<Scaling>& scaling = scalings_[i];
    return scaling ? scaling->of_matrix(col, row) : 1;
  }

  // So many matrices from number `first` on, as the step sees them.
  Matrix<double> for_step(Index first, Index many = 1) const {
    return rescaled(given, first, many,
                    [&](Index i, Index row, Index col) { return back(i, col, row); });
  }

  // The step's inverses, as the user sees them.
  Matrix<double> for_user(const Matrix<double>& inverses) const {
    return rescaled(inverses, 0, count,
                    [&](Index i, Index row, Index col) { return back(i, row, col); });
  }

  // One of the user's inverses, as the step wrote it.
  Matrix<double> from_step(const Matrix<double>& inverses, Index which) const {
    return rescaled(inverses, which, 1, [&](Index i, Index row, Index col) {
      return 1 / back(i, row, col);
    });
  }

  std::string name(Index i) const {
    return (count == 1 ? "" : "matrix " + std::to_string(i) + " of ") + origin;
  }

 private:
  template <class Factor>
  Matrix<double> rescaled(const Matrix<double>& all, Index first, Index many,
                          Factor factor) const {
    Matrix<double> values(many * n, n);
    std::copy_n(all.data() + first * n * n, values.size(), values.data());
    for (Index line = 0; line < values.rows(); ++line) {
      const Index i = first + line / n;
      if (!scaled(i)) continue;
      for (Index col = 0; col < n; ++col) values(line, col) *= factor(i, line % n, col);
    }
    return values;
  }

  std::vector<std::optional<Scaling>> scalings_;
};

}  // namespace inversion
