#include "../transpose.hpp"

#include "stepwise/judge/lists.hpp"

using namespace stepwise;

static void pose(Question& question, const Case& spec, Random& random) {
  const auto& from = question.input("input", table_of(spec, spec.size.back(), random));
  const auto& to = question.output<float>("output", from.cols(), from.rows());
  question.number(from.rows());
  question.number(from.cols());
  question.check(
      [&] { return verify_each(to, 4, [&](Index i, Index j) { return from(j, i); }); });
  question.result(to);
  question.report({from.rows(), from.cols()}, traffic(2.0 * from.bytes()));
}

Operation transpose_operation() {
  const char* summary = "Transposes a matrix of floats; N alone means NxN.";
  return {summary, "ROWSxCOLS", "MATRIX", {16384}, {1024}, pose};
}

int memory::run_transpose(int argc, char** argv, TransposeLauncher launcher) {
  return stepwise::run(argc, argv, transpose_operation().with(launcher));
}
