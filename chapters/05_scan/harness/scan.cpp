#include "../scan.hpp"

#include <numeric>

#include "stepwise/operation.hpp"
#include "stepwise/terms.hpp"

namespace scan {
namespace {

using namespace stepwise;

class RunningSums : public ProblemOf<float> {
 public:
  RunningSums(Launcher launcher, Matrix<float> values, bool random_signs)
      : launcher_(launcher),
        random_signs_(random_signs),
        sums_("sums", zeros_like<float>(values)),
        values_("values", std::move(values)) {}

  Size size() const override { return {values_.host().size()}; }
  Work work() const override { return traffic(values_.bytes() + sums_.bytes()); }
  std::vector<AnyOperand*> operands() override { return {&values_, &sums_}; }

  void launch(Workspace& workspace) override {
    launcher_(values_.device(), sums_.device(), values_.host().size(), workspace);
  }

  std::unique_ptr<Problem> on_whole_numbers() const override {
    Random random;
    return std::make_unique<RunningSums>(launcher_, whole_terms(values_.host(), random),
                                         true);
  }

 private:
  const Operand<float>& result() const override { return sums_; }

  // A scan may hand its total on from tile to tile, so the chain grows with the length.
  Verdict judge(const Matrix<float>& sums) const override {
    constexpr Index piece = 1 << 16;
    const Matrix<float>& values = values_.host();
    const auto before = sums_before_pieces(values, piece, random_signs_);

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
  Verdict judge_expected(const Matrix<float>& sums) const override {
    Matrix<float> loop = values_.host();
    std::partial_sum(loop.begin(), loop.end(), loop.begin());

    for (Index i = 0; i < loop.size(); ++i) {
      const float ours = sums_.host()[i], theirs = sums[i];
      const float drift = std::fabs(loop[i] - ours);
      loop[i] = theirs -
                (std::isfinite(drift) ? std::clamp(theirs - ours, -drift, drift) : 0);
    }
    return judge(loop);
  }

  Launcher launcher_;
  bool random_signs_;
  Output<float> sums_;
  Input<float> values_;
};

}  // namespace

stepwise::Operation operation(Launcher launcher, Index gpu_size) {
  Operation add_up;
  add_up.summary = "The inclusive running sums of N floats.";
  add_up.size_form = "N";
  add_up.inputs = "VALUES";
  add_up.gpu_size = {gpu_size};
  add_up.cpu_size = {1 << 17};
  add_up.flags = {values_flag()};
  add_up.draw = [=](const Size& size, Random& random, const Flags& flags) {
    require_device_memory(2.0 * sizeof(float) * size[0]);
    return std::make_unique<RunningSums>(launcher, draw_list(size[0], random, flags),
                                         draws_random_signs(flags));
  };
  add_up.load = [=](const Files& files, const Flags&) {
    Matrix<float> values = read_list(files[0]);
    require_summable(values, files[0].path);
    return std::make_unique<RunningSums>(launcher, std::move(values), false);
  };
  return add_up;
}

int run(int argc, char** argv, Launcher launcher, Index gpu_size) {
  return stepwise::run(argc, argv, operation(launcher, gpu_size));
}

}  // namespace scan
