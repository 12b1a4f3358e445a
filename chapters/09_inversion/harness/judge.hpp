// The verdict on a stack of inverses, in words.
#pragma once

#include <functional>
#include <iomanip>
#include <sstream>

#include "assessment.hpp"

namespace inversion {

class Judge {
 public:
  Judge(const Stack& stack, const Matrix<double>& inverses)
      : stack_(stack), inverses_(inverses), all_(stack.count) {
    const Index cost = stack.n * stack.n * (stack.n + 8);
    parallel_for(stack.count, cost,
                 [&](Index i) { all_[i] = Assessment(stack, inverses, i); });
  }

  // Throws InputError if a matrix has no inverse. `remark(i)` adds to that message.
  void require_regular(const std::function<std::string(Index)>& remark) const {
    const auto refused = [](const Assessment& one) {
      return one.singular() || one.overflows;
    };
    const auto first = std::find_if(all_.begin(), all_.end(), refused);
    if (first == all_.end()) return;
    const Index i = first - all_.begin();
    const Index others = std::count_if(first + 1, all_.end(), refused);
    throw InputError(
        stack_.name(i) + " " + obstacle(*first) + remark(i) +
        (others > 0 ? "; " + std::to_string(others) + " more cannot be inverted" : ""));
  }

  Verdict verdict() const {
    if (all_.empty()) return {true, 0, "no matrices"};
    for (Index i = 0; i < stack_.count; ++i) {
      if (!all_[i].passed()) return failure(i);
    }
    const Assessment& roughest = all_[worst(&Assessment::residual)];
    const Wide condition = largest(&Assessment::given_condition);
    const Wide error = largest(&Assessment::error);

    Verdict verdict{true, static_cast<double>(roughest.residual),
                    stack_.count > 1 ? "at worst, " : ""};
    verdict.warning = warning();
    verdict.message += residual_text(roughest) + "\ncondition number " +
                       figure(condition) + " (equilibrated " +
                       figure(largest(&Assessment::balanced)) + "), norm1(X) " +
                       figure(largest(&Assessment::size), 6);
    verdict.figures = {{"residual", roughest.residual}, {"condition", condition}};
    if (!std::isnan(error)) {
      verdict.message +=
          "\nrelative error " + figure(error) + " against the host's inverse";
      verdict.figures.emplace_back("relative_error", error);
    }
    return verdict;
  }

  // Another method's inverses may differ from ours by as much as ours may err.
  Verdict agreement(const Matrix<double>& expected) const {
    const Index n = stack_.n;
    Comparison comparison;
    for (Index i = 0; i < stack_.count; ++i) {
      const Wide allowed =
          all_[i].allowed_error() * norm1(stack_.from_step(inverses_, i));
      double peak = 0;
      for (Index k = 0; k < n * n; ++k)
        peak = std::max(peak, std::fabs(inverses_[i * n * n + k]));
      for (Index row = i * n; row < (i + 1) * n; ++row) {
        for (Index col = 0; col < n; ++col) {
          comparison.add(
              row, col, expected(row, col), inverses_(row, col),
              std::min(allowed * stack_.back(i, row % n, col), most_error * peak));
        }
      }
    }
    return comparison.verdict();
  }

 private:
  using Measure = Wide Assessment::*;

  // An unknown value is the least.
  Index worst(Measure measure) const {
    const auto less = [&](const Assessment& a, const Assessment& b) {
      return std::fmax(a.*measure, -1) < std::fmax(b.*measure, -1);
    };
    return std::max_element(all_.begin(), all_.end(), less) - all_.begin();
  }

  Wide largest(Measure measure) const { return all_[worst(measure)].*measure; }

  // A condition number may be too large for a double.
  static std::string figure(Wide value, int digits = 2) {
    std::ostringstream text;
    text << std::setprecision(digits) << value;
    return text.str();
  }

  static std::string digits_lost(Wide growth) {
    return "about " + std::to_string(std::lround(std::log10(growth))) + " of 16 digits";
  }

  static std::string obstacle(const Assessment& one) {
    if (!one.singular()) return "has an inverse too large for double precision";
    if (std::isinf(one.balanced))
      return "is singular: its condition number is infinite";
    return "is singular in double precision: its condition number is " +
           ((one.only_a_bound ? "at least " : "") + figure(one.balanced)) +
           " after equilibration, and the limit is " + figure(1 / eps);
  }

  static std::string residual_text(const Assessment& one) {
    return "residual " + figure(one.residual) + " = norm1(" +
           (one.from_right ? "AX" : "XA") + " - I) / (n eps norm1(A) norm1(X))";
  }

  Verdict failure(Index i) const {
    const Assessment& one = all_[i];
    std::string cause = "scaling back leaves no digit right: the relative error is " +
                        figure(one.error);
    if (std::isinf(one.defect)) {
      cause = "the result holds a NaN or an infinity";
    } else if (one.residual > most_residual) {
      cause = residual_text(one) + ", and the limit is " + figure(most_residual);
    } else if (one.step_error > one.allowed_error()) {
      cause = "the relative error is " + figure(one.step_error) +
              ", and the limit is " + figure(one.allowed_error()) +
              " at a condition number of " + figure(one.condition);
    }
    return {false, static_cast<double>(one.residual),
            "for " + stack_.name(i) + ", " + cause};
  }

  std::string warning() const {
    const Wide condition = largest(&Assessment::balanced);
    const Wide growth = largest(&Assessment::error) / eps;
    if (growth > ill_conditioned && growth > 10 * condition) {
      return "the inverse of " + stack_.name(worst(&Assessment::error)) + " has lost " +
             digits_lost(growth) + ", since its entries differ so much in size";
    }
    if (condition < ill_conditioned) return "";
    return stack_.name(worst(&Assessment::balanced)) +
           " is ill-conditioned: its condition number is " + figure(condition) +
           " after equilibration, so " + digits_lost(condition) + " may be lost";
  }

  const Stack& stack_;
  const Matrix<double>& inverses_;
  std::vector<Assessment> all_;
};

}  // namespace inversion
