#include "../inversion.hpp"

#include "inverses.hpp"

using namespace stepwise;

namespace {

using namespace inversion;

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
  if (spec.files.empty())
    return {draw_matrices(spec, kind, spec.size[0], 1, random), 1, drawn_as(kind)};
  const std::string& path = spec.files[0].path;
  Matrix<double> a = read_finite(spec.files[0]);
  if (a.rows() != a.cols())
    throw InputError(path + " is not square: it is " + a.shape());
  return {std::move(a), 1, {path}};
}

template <Pivots pivots>
void pose(Question& question, const Case& spec, Random& random) {
  const std::string kind = spec.text("matrix", usual_matrix(pivots));
  const Stack& stack = question.keep(stack_of(spec, kind, random));
  if (stack.hollow)
    throw InputError(stack.name(0) + " is singular: its condition number is infinite");
  question.input("A", stack.for_step(0));
  const Inverses inverses(question, stack, {stack.n});
  question.number(stack.n);
  question.check([=] {
    Verdict verdict = inverses.judge([](Index) { return ""; });
    if (!verdict.passed) verdict.message += advice_for(pivots, kind);
    return verdict;
  });
}

template <Pivots pivots>
Operation operation() {
  const char* summary = "X = the inverse of the NxN matrix A, in double precision.";
  return {summary,
          "N",
          "A",
          {2048},
          {96},
          pose<pivots>,
          {matrix_flag(usual_matrix(pivots))}};
}

}  // namespace

Operation inversion_operation() { return operation<Pivots::chosen>(); }

int inversion::run(int argc, char** argv, Launcher launcher, Pivots pivots) {
  const Operation chosen = pivots == Pivots::chosen ? inversion_operation()
                                                    : operation<Pivots::as_they_come>();
  return stepwise::run(argc, argv, chosen.with(launcher));
}
