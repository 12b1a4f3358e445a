// What the chapter's two operations share: a stack of matrices, and their inverses.
#pragma once

#include "judge.hpp"
#include "stepwise/operation.hpp"

namespace inversion {

// An Input or InPlace that is on the device as the step sees it, and prints as given.
template <class Kind>
class Matrices : public Kind {
 public:
  explicit Matrices(const Stack& stack)
      : Kind("A", stack.for_step(0, stack.count)), stack_(stack) {}

  void print(std::ostream& out) const override {
    stepwise::print("A", stack_.given, out);
  }

 private:
  const Stack& stack_;
};

class ScaledBack : public stepwise::Output<double> {
 public:
  explicit ScaledBack(const Stack& stack)
      : Output("X", stepwise::zeros_like<double>(stack.given)), stack_(stack) {}

  std::string collect() override {
    std::string harm = Output::collect();
    stack_.scale_back(host_);
    return harm;
  }

 private:
  const Stack& stack_;
};

class Inverses : public stepwise::ProblemOf<double> {
 public:
  stepwise::Work work() const override {
    return stepwise::flops(2 * std::pow(stack_.n, 3) * stack_.count);
  }

  std::string details() const override {
    const char* note =
        "\nit is badly scaled: the step and the residual are of its equilibrated form";
    return "A is " + stack_.origin.name + (stack_.any_scaled() ? note : "");
  }

 protected:
  Inverses(Matrix<double> a, Index count, Origin origin)
      : stack_(std::move(a), count, std::move(origin)), x_(stack_) {}

  // Adds to the refusal of matrix i.
  virtual std::string remark(Index /*i*/) const { return ""; }

  Verdict judge(const Matrix<double>& x) const override {
    const Judge judge(stack_, x);
    judge.require_regular([this](Index i) { return remark(i); });
    return judge.verdict();
  }

  // A residual is no test of a file: rounding the true inverse to six digits fails it.
  Verdict judge_expected(const Matrix<double>& expected) const override {
    return Judge(stack_, x_.host()).agreement(expected);
  }

  Stack stack_;
  ScaledBack x_;

 private:
  const stepwise::Operand<double>& result() const override { return x_; }
};

}  // namespace inversion
