// What the chapter's two operations share: a stack of matrices, and their inverses.
#pragma once

#include "inputs.hpp"
#include "judge.hpp"
#include "stepwise/operation.hpp"

namespace inversion {

// What the step writes. The user sees A as it was given, and X scaled back.
class Inverses {
 public:
  Inverses(stepwise::Question& question, const Stack& stack, const stepwise::Size& size)
      : stack_(stack),
        written_(question.output("X", stepwise::zeros_like<double>(stack.given))),
        x_(question.keep(written_)) {
    question.show("A", stack.given);
    question.show("X", x_);
    // A residual is no test of a file: rounding the true inverse to six digits fails
    // it.
    question.result(x_, [&stack, &x = x_](const Matrix<double>& file) {
      return Judge(stack, x).agreement(file);
    });
    const char* note =
        "\nit is badly scaled: the step and the residual are of its equilibrated form";
    question.report(size, stepwise::flops(2 * std::pow(stack.n, 3) * stack.count),
                    "A is " + stack.origin.name + (stack.any_scaled() ? note : ""));
  }

  // `remark(i)` adds to the refusal of matrix i.
  Verdict judge(const std::function<std::string(Index)>& remark) const {
    x_ = written_;
    stack_.scale_back(x_);
    const Judge judge(stack_, x_);
    judge.require_regular(remark);
    return judge.verdict();
  }

 private:
  const Stack& stack_;
  const Matrix<double>& written_;
  Matrix<double>& x_;
};

}  // namespace inversion
