// What can be said of one matrix and of what a step claims is its inverse.
#pragma once

#include <iostream>

#include "reference.hpp"
#include "stack.hpp"

namespace inversion {

constexpr Wide unknown = std::numeric_limits<Wide>::quiet_NaN();
constexpr Wide infinite = std::numeric_limits<Wide>::infinity();

// A relative error beyond this leaves no digit, and no condition number excuses it.
constexpr Wide most_error = 0.5;

// From this condition number on, half the digits are at risk.
constexpr Wide ill_conditioned = 1 << 26;

class Assessment {
 public:
  // Of the matrices that the step saw and wrote:
  Wide defect = infinite;    // norm1(X A - I)
  Wide residual = infinite;  // the same, scaled
  bool from_right = false;   // both are of A X - I instead
  Wide condition = infinite;
  Wide balanced = infinite;   // the condition after equilibration
  bool only_a_bound = false;  // it is that or more
  Wide step_error = unknown;  // norm1(X - reference) / norm1(reference)

  // Of the user's:
  Wide error = unknown, given_condition = infinite, size = infinite;
  bool overflows = false;

  Assessment() = default;

  // The host inverts whatever it can afford to, and whatever the result leaves in
  // doubt. So only its own arithmetic ever calls a matrix singular.
  Assessment(const Stack& stack, const Matrix<double>& inverses, Index i)
      : n_(stack.n) {
    const Matrix<double> a = stack.for_step(i), x = stack.from_step(inverses, i);
    measure_residual(a, x);
    measure_given(stack, i, x);
    const bool cheap = std::pow(n_, 3) * stack.count <= affordable_terms;
    const bool plainly_wrong = stack.random && !passed();
    const bool in_doubt = !proves_regular() || scale_magnifies(stack, i, x);
    if (!cheap && (!in_doubt || plainly_wrong)) return;
    const Wide least =
        n_ > 64 && !proves_regular() ? Dependence(a).least_condition() : 1;
    if (eps * least < 1) {
      consult_reference(stack, i, a, x);
    } else {
      consulted_ = only_a_bound = true;
      balanced = least;
    }
  }

  bool singular() const { return consulted_ && !(eps * balanced < 1); }

  Wide allowed_error() const {
    return std::min(most_residual * std::sqrt(n_) * eps * condition, most_error);
  }

  bool passed() const {
    return residual <= most_residual && !(step_error > allowed_error()) &&
           !(error > most_error);
  }

 private:
  template <class T>
  static Wide balanced_condition(const Matrix<double>& a, const Matrix<T>& x) {
    const Scaling by(a.view());
    const auto of_a = [&](Index i, Index j) { return a(i, j) * by.of_matrix(i, j); };
    const auto of_x = [&](Index i, Index j) { return x(i, j) * by.of_inverse(i, j); };
    return norm1(a.rows(), of_a) * norm1(a.rows(), of_x);
  }

  void measure_residual(const Matrix<double>& a, const Matrix<double>& x) {
    const auto finite = [](double value) { return std::isfinite(value); };
    if (!std::all_of(x.begin(), x.end(), finite)) return;
    condition = norm1(a) * norm1(x);
    balanced = balanced_condition(a, x);
    defect = residual_norm(x, a);
    // A stable method makes X A - I small, or A X - I, but not always both.
    if (scaled_residual(defect, n_, condition) > most_residual) {
      const Wide other = residual_norm(a, x);
      from_right = other < defect;
      defect = std::min(defect, other);
    }
    residual = scaled_residual(defect, n_, condition);
  }

  template <class T>
  void measure_given(const Stack& stack, Index i, const Matrix<T>& x) {
    const auto of_a = [&](Index row, Index col) {
      return stack.given(i * n_ + row, col);
    };
    size = norm1(n_, [&](Index row, Index col) {
      return x(row, col) * stack.back(i, row, col);
    });
    given_condition = norm1(n_, of_a) * size;
  }

  // If the defect is below 1 then A has an inverse, and the defect bounds X's relative
  // error. With this much margin, X settles that A is not singular.
  bool proves_regular() const { return defect < 0.1 && eps * balanced < 0.1; }

  // Scaling back can turn the rounding in a small entry of X into the largest of all.
  bool scale_magnifies(const Stack& stack, Index i, const Matrix<double>& x) const {
    if (!stack.scaled(i)) return false;
    const auto factor = [&](Index row, Index col) { return stack.back(i, row, col); };
    return defect * norm1(x) * norm1(n_, factor) > n_ * size * eps * ill_conditioned;
  }

  void consult_reference(const Stack& stack, Index i, const Matrix<double>& a,
                         const Matrix<double>& x) {
    if (n_ > 2000) std::clog << "Inverting on the host to be sure; this is slow.\n";
    const std::optional<Matrix<Wide>> found = CompletePivoting(a).inverse();
    consulted_ = true;
    balanced = found ? balanced_condition(a, *found) : infinite;
    if (!found || singular()) return;

    const Matrix<Wide>& reference = *found;
    const auto gap = [&](Index row, Index col) {
      return x(row, col) - reference(row, col);
    };
    const auto given_gap = [&](Index row, Index col) {
      return gap(row, col) * stack.back(i, row, col);
    };
    measure_given(stack, i, reference);
    condition = norm1(a) * norm1(reference);
    step_error = n_ == 0 ? 0 : norm1(n_, gap) / norm1(reference);
    error = n_ == 0 ? 0 : norm1(n_, given_gap) / size;
    for (Index k = 0; k < reference.size(); ++k) {
      const Wide value = reference[k] * stack.back(i, k / n_, k % n_);
      overflows = overflows || std::fabs(value) > std::numeric_limits<double>::max();
    }
  }

  Index n_ = 0;
  bool consulted_ = false;
};

}  // namespace inversion
