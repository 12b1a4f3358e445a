// What the chapter's two operations share: the matrices that they draw or accept from
// files, and their inverses.
#pragma once

#include "judge.hpp"
#include "stepwise/operation.hpp"

namespace inversion {

inline Flag matrix_flag(const std::string& usual) {
  return {"matrix", "general|dominant|hilbert|growth",
          "the kind of matrix to draw (default " + usual + ")", true};
}

// `count` matrices, one below the other.
inline Stack drawn_stack(const Case& spec, const std::string& kind, Index n,
                         Index count, Random& random) {
  auto values = spec.matrix<double>(count * n, n);
  randomize(values, random);
  for (Index line = 0; line < count * n && kind != "general"; ++line) {
    const Index row = line % n;
    double* entries = &values(line, 0);
    if (kind == "dominant") {  // the diagonal outweighs the rest of its row and column
      entries[row] += std::copysign(n, entries[row]);
    } else if (kind == "hilbert") {  // its rows are nearly dependent
      for (Index col = 0; col < n; ++col) entries[col] = 1.0 / (row + col + 1);
    } else {  // partial pivoting doubles the last column at every step
      for (Index col = 0; col < n - 1; ++col)
        entries[col] = col < row ? -1 : col == row;
    }
  }
  if (kind == "hilbert") return {std::move(values), count, "the Hilbert matrix"};
  if (kind == "growth") return {std::move(values), count, "the growth matrix"};
  const char* name =
      kind == "general" ? "the random draw" : "the diagonally dominant draw";
  return {std::move(values), count, name, true};
}

inline Matrix<double> read_finite(const InputFile& file) {
  auto values = read_matrix<double>(file);
  for (Index i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) continue;
    throw InputError(file.path + " is not finite: row " +
                     std::to_string(i / values.cols()) + ", column " +
                     std::to_string(i % values.cols()) + " holds " +
                     exact_text(values[i]));
  }
  return values;
}

// Adds what the step writes, and returns its judge, which takes the `remark` of
// Judge::require_regular. The user sees A as it was given, and X scaled back.
inline auto add_inverses(Question& question, const Stack& stack, const Size& size) {
  const auto& written = question.output("X", zeros_like<double>(stack.given));
  Matrix<double>& x = question.keep(written);
  question.show("A", stack.given);
  question.show("X", x);
  // A residual is no test of a file: the true inverse, to six digits, fails it.
  question.result(x, [&](const auto& file) { return Judge(stack, x).agreement(file); });
  const char* note =
      "\nit is badly scaled: the step and the residual are of its equilibrated form";
  question.report(size, flops(2 * std::pow(stack.n, 3) * stack.count),
                  "A is " + stack.origin + (stack.any_scaled() ? note : ""));
  return [&](const auto& remark) {
    x = stack.for_user(written);
    const Judge judge(stack, x);
    judge.require_regular(remark);
    return judge.verdict();
  };
}

}  // namespace inversion
