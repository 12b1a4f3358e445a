#include "../matmul.hpp"

#include "stepwise/judge/whole_product.hpp"
#include "stepwise/product_error.hpp"
#include "stepwise/verify_product.hpp"

using namespace stepwise;

namespace {

Product<float> call(Question& question, FactorPair factors) {
  return add_product<Shape>(question, std::move(factors.a), std::move(factors.b));
}

void pose(Question& question, const Case& spec, Random& random) {
  const Product given = call(question, factors_of<float>(spec, random));
  const Index m = given.c.rows(), n = given.c.cols(), k = given.a.cols();
  // Then a typical term is some thousand times the allowance.
  const bool sharp =
      spec.files.empty() && spec.text("values", "signed") == "signed" && k <= 1024;
  question.check([given, sharp] {
    Verdict verdict = verify_product(given.a, given.b, given.c);
    verdict.could_hide_a_term = !sharp;
    verdict.figures = {{"relative_error", relative_error(given.a, given.b, given.c)}};
    return verdict;
  });
  question.confirm([=](Question& exact, Random&) {
    const Product whole = call(exact, whole_factors(m, n, k, true));
    exact.check([whole] { return verify_whole_product(whole.a, whole.b, whole.c); });
  });
  question.result(given.c);
  question.report({m, n, k}, flops(2.0 * m * n * k));
}

}  // namespace

Operation matmul_operation() {
  return product_operation(
      "C = A * B in single precision, where A is MxK and B is KxN.", pose);
}

int matmul::run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, matmul_operation().with(launcher));
}
