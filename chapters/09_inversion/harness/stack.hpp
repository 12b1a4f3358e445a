// Square matrices of one order, one below the other, on their way to a step and back.
#pragma once

#include <optional>
#include <string>

#include "scaling.hpp"

namespace inversion {

struct Origin {
  std::string name;     // a file's, or that of a kind of drawn matrix
  bool random = false;  // and so, as good as certainly, not singular
};

// A step sees a matrix as it was given, unless its scaling matters: then it sees it
// equilibrated, and the inverse is scaled back.
class Stack {
 public:
  Stack(Matrix<double> values, Index count, Origin origin)
      : given(std::move(values)),
        n(given.cols()),
        count(count),
        origin(std::move(origin)),
        scalings_(count) {
    stepwise::parallel_ranges(count, 8 * n * n, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) {
        Scaling scaling({given.data() + i * n * n, n, n});
        if (count == 1) hollow = scaling.hollow();
        if (scaling.matters()) scalings_[i] = std::move(scaling);
      }
    });
  }

  Matrix<double> given;
  Index n, count;
  Origin origin;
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
    Matrix<double> values = part(given, first, many);
    each_scaled(values, first, [&](double& value, Index i, Index row, Index col) {
      value *= back(i, col, row);
    });
    return values;
  }

  void scale_back(Matrix<double>& inverses) const {
    each_scaled(inverses, 0, [&](double& value, Index i, Index row, Index col) {
      value *= back(i, row, col);
    });
  }

  // One of the user's inverses, as the step wrote it.
  Matrix<double> from_step(const Matrix<double>& inverses, Index which) const {
    Matrix<double> values = part(inverses, which, 1);
    each_scaled(values, which, [&](double& value, Index i, Index row, Index col) {
      value /= back(i, row, col);
    });
    return values;
  }

  std::string name(Index i) const {
    return (count == 1 ? "" : "matrix " + std::to_string(i) + " of ") + origin.name;
  }

 private:
  Matrix<double> part(const Matrix<double>& all, Index first, Index many) const {
    Matrix<double> values(many * n, n);
    std::copy_n(all.data() + first * n * n, values.size(), values.data());
    return values;
  }

  template <class Change>
  void each_scaled(Matrix<double>& values, Index first, Change change) const {
    for (Index line = 0; line < values.rows(); ++line) {
      const Index i = first + line / n;
      if (!scaled(i)) continue;
      for (Index col = 0; col < n; ++col) change(values(line, col), i, line % n, col);
    }
  }

  std::vector<std::optional<Scaling>> scalings_;
};

}  // namespace inversion
