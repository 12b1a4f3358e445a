#include "../stride.hpp"

#include "stepwise/judge/lists.hpp"

using namespace stepwise;

static void pose(Question& question, const Case& spec, Random& random) {
  const Index stride = spec.whole("stride", 1, 1);
  const auto& from = question.input("input", list_of(spec, random));
  const auto& to =
      question.output("output", spec.list<float>(divide_up(from.size(), stride)));
  question.number(to.size());
  question.number(stride);
  question.check([&, stride] {
    return verify_each(to, 1, [&](Index i, Index) { return from[i * stride]; });
  });
  question.result(to);
  question.report({from.size()}, traffic(2.0 * to.bytes()));
}

Operation stride_operation() {
  const char* summary =
      "Copies every stride-th of N floats. The rate counts only those.";
  const Flag stride{"stride", "N", "the distance between the floats (default 1)"};
  return {summary, "N", "VALUES", {1 << 28}, {1 << 20}, pose, {stride}};
}

int memory::run_stride(int argc, char** argv, StrideLauncher launcher) {
  return stepwise::run(argc, argv, stride_operation().with(launcher));
}
