#include "../inversion.hpp"

#include "inverses.hpp"

using namespace inversion;

namespace {

std::string usual_matrix(Pivots pivots) {
  return pivots == Pivots::chosen ? "general" : "dominant";
}

// Follows the message about a wrong result.
std::string advice_for(Pivots pivots, const std::string& kind) {
  if (kind == "growth") return ".\nThis matrix is made to defeat the swapping of rows.";
  if (pivots == Pivots::chosen) return "";
  return ".\nThis step takes any pivot that is not zero. Try the next, "
         "inversion_pivoting.";
}

Stack stack_of(const Case& spec, const std::string& kind, Random& random) {
  if (spec.files.empty()) return drawn_stack(spec, kind, spec.size[0], 1, random);
  const std::string& path = spec.files[0].path;
  Matrix<double> a = read_finite(spec.files[0]);
  if (a.rows() != a.cols())
    throw InputError(path + " is not square: it is " + a.shape());
  return {std::move(a), 1, path};
}

void call(Question& question, const Case& spec, Random& random, Pivots pivots) {
  const std::string kind = spec.text("matrix", usual_matrix(pivots));
  const Stack& stack = question.keep(stack_of(spec, kind, random));
  if (stack.hollow)
    throw InputError(stack.name(0) + " is singular: its condition number is infinite");
  question.input("A", stack.for_step(0));
  const auto judge = add_inverses(question, stack, {stack.n});
  question.number(stack.n);
  question.check([=] {
    Verdict verdict = judge([](Index) { return ""; });
    if (!verdict.passed) verdict.message += advice_for(pivots, kind);
    return verdict;
  });
}

Operation operation_for(Pivots pivots) {
  const auto pose = [pivots](Question& question, const Case& spec, Random& random) {
    call(question, spec, random, pivots);
  };
  const char* summary = "X = the inverse of the NxN matrix A, in double precision.";
  const Flag matrix = matrix_flag(usual_matrix(pivots));
  return {summary, "N", "A", {2048}, {96}, pose, {matrix}};
}

}  // namespace

Operation inversion_operation() { return operation_for(Pivots::chosen); }

int inversion::run(int argc, char** argv, Launcher launcher, Pivots pivots) {
  return stepwise::run(argc, argv, operation_for(pivots).with(launcher));
}
