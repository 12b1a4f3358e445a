#include "../scan.hpp"

#include <numeric>

#include "stepwise/judge/lists.hpp"
#include "stepwise/terms.hpp"

using namespace stepwise;

namespace {

// A scan may hand its total on from tile to tile, so the chain grows with the length.
Verdict judge(const Matrix<float>& values, const Matrix<float>& sums,
              bool random_signs) {
  constexpr Index piece = 1 << 16;
  const auto before = sums_before_pieces(values, piece, random_signs);
  const auto compare_range = [&](Index first, Index last, Comparison& part) {
    RunningSum sum = before[first];
    for (Index i = first * piece; i < std::min(last * piece, values.size()); ++i) {
      sum.add(values[i]);
      const Index chain = std::min<Index>(i, 1024) + i / 1024;
      part.add(i, 0, sums[i], sum.value(), sum.allowed_error(chain));
    }
  };
  Verdict verdict = compare_ranges(before.size() - 1, piece, compare_range).verdict();
  verdict.could_hide_a_term = !before.back().is_exact();
  return verdict;
}

// A file may well hold what a plain loop over floats gives, drift and all.
Matrix<float> without_drift(const Matrix<float>& file, Matrix<float> loop,
                            const Matrix<float>& ours) {
  std::partial_sum(loop.begin(), loop.end(), loop.begin());
  for (Index i = 0; i < loop.size(); ++i) {
    const float drift = std::fabs(loop[i] - ours[i]);
    loop[i] = file[i] -
              (std::isfinite(drift) ? std::clamp(file[i] - ours[i], -drift, drift) : 0);
  }
  return loop;
}

void call(Question& question, Matrix<float> terms, bool random_signs) {
  const auto& values = question.input("values", std::move(terms));
  const auto& sums = question.output("sums", zeros_like<float>(values));
  question.number(values.size());
  question.check([&, random_signs] { return judge(values, sums, random_signs); });
  question.confirm([&](Question& exact, Random& random) {
    call(exact, whole_terms(values, random), true);
  });
  question.result(sums, [&, random_signs](const Matrix<float>& file) {
    return judge(values, without_drift(file, values, sums), random_signs);
  });
  question.report({values.size()}, traffic(2.0 * values.bytes()));
}

void pose(Question& question, const Case& spec, Random& random) {
  call(question, terms_of(spec, random), has_random_signs(spec));
}

}  // namespace

Operation scan_operation() {
  const char* summary = "The inclusive running sums of N floats.";
  return {summary, "N", "VALUES", {1 << 28}, {1 << 17}, pose, {values_flag()}};
}

int scan::run(int argc, char** argv, Launcher launcher, Index gpu_size) {
  Operation operation = scan_operation().with(launcher);
  operation.gpu_size = {gpu_size};
  return stepwise::run(argc, argv, operation);
}
