#include "../reduction.hpp"

#include <cfloat>
#include <numeric>

#include "stepwise/judge/lists.hpp"
#include "stepwise/terms.hpp"

using namespace stepwise;

namespace {

using reduction::longest_chain;
using reduction::Order;

Verdict compared(float sum, const RunningSum& total, double allowed) {
  Comparison comparison;
  comparison.add(0, 0, sum, total.value(), allowed);
  Verdict verdict = comparison.verdict();
  verdict.message = "the sum is " + exact_text(sum) + "; the host's is " +
                    rounded_text(total.value(), 10) + ", give or take " +
                    rounded_text(allowed, 2);
  verdict.could_hide_a_term = allowed > 0 || !std::isfinite(sum);
  return verdict;
}

void call(Question& question, Matrix<float> terms, bool random_signs, Order order) {
  const Index n = terms.size();
  const RunningSum total = sums_before_pieces(terms, 1 << 16, random_signs).back();
  const double in_tree = total.allowed_error(std::min<Index>(n, 1024));
  // Terms of one sign may all round the same way, and atomics drop the tiniest.
  const double in_chain = random_signs || total.is_exact()
                              ? total.allowed_error(n)
                              : n * (0x1p-24 * total.partial_size() + FLT_MIN);
  const bool chain = order == Order::one_by_one, excused = chain && n <= longest_chain;

  const auto& values = question.input("values", std::move(terms));
  question.number(n);
  const auto& sum = question.output("sum", Matrix<float>::vector(1));
  question.check([=, &sum] {
    Verdict verdict = compared(sum[0], total, excused ? in_chain : in_tree);
    if (!verdict.passed && chain && !excused) {
      verdict.message +=
          ".\nA long sum drifts if its terms are added one by one. Try a tree.";
    }
    return verdict;
  });
  question.confirm([&values, order](Question& exact, Random& random) {
    call(exact, whole_terms(values, random), true, order);
  });
  // A file may well hold what a plain loop over floats gives.
  question.result(sum, [=, &values](const Matrix<float>& file) {
    const float loop = std::accumulate(values.begin(), values.end(), 0.0F);
    const double drift = std::isfinite(loop) ? std::fabs(loop - total.value()) : 0;
    return compared(file[0], total, in_tree + drift);
  });
  question.report({n}, traffic(values.bytes()));
}

Operation operation_for(Order order) {
  const auto pose = [order](Question& question, const Case& spec, Random& random) {
    call(question, terms_of(spec, random), has_random_signs(spec), order);
  };
  const char* summary = "The sum of N floats.";
  const Index gpu_size = order == Order::tree ? 1 << 28 : longest_chain;
  return {summary, "N", "VALUES", {gpu_size}, {1 << 18}, pose, {values_flag()}};
}

}  // namespace

Operation reduction_operation() { return operation_for(Order::tree); }

int reduction::run(int argc, char** argv, Launcher launcher, Order order) {
  return stepwise::run(argc, argv, operation_for(order).with(launcher));
}
