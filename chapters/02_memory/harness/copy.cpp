#include "../copy.hpp"

#include "stepwise/judge/lists.hpp"

using namespace stepwise;

static void pose(Question& question, const Case& spec, Random& random) {
  const Index cols = spec.size.size() > 1 ? spec.size[1] : 1;
  const auto& from = question.input("input", table_of(spec, cols, random));
  const auto& to = question.output("output", zeros_like<float>(from));
  question.number(from.size());
  question.check([&] { return verify_each(to, 1, std::cref(from)); });
  question.result(to);
  question.report({from.rows(), from.cols()}, traffic(2.0 * from.bytes()));
}

Operation copy_operation() {
  const char* summary = "Copies N floats, or a matrix of them, within device memory.";
  return {summary, "ROWSxCOLS", "VALUES", {16384, 16384}, {1024, 1024}, pose};
}

int memory::run_copy(int argc, char** argv, CopyLauncher launcher) {
  return stepwise::run(argc, argv, copy_operation().with(launcher));
}
