#include "../reduction.hpp"

#include <cfloat>
#include <numeric>

#include "stepwise/operation.hpp"
#include "stepwise/terms.hpp"

namespace reduction {
namespace {

using namespace stepwise;

class Sum : public ProblemOf<float> {
 public:
  Sum(Launcher launcher, Order order, Matrix<float> values, bool random_signs)
      : launcher_(launcher),
        order_(order),
        random_signs_(random_signs),
        values_("values", std::move(values)),
        sum_("sum", Matrix<float>::vector(1)) {}

  Size size() const override { return {values_.host().size()}; }
  Work work() const override { return traffic(values_.bytes()); }
  std::vector<AnyOperand*> operands() override { return {&values_, &sum_}; }

  void launch(Workspace& workspace) override {
    launcher_(values_.device(), values_.host().size(), sum_.device(), workspace);
  }

  std::unique_ptr<Problem> on_whole_numbers() const override {
    Random random;
    return std::make_unique<Sum>(launcher_, order_, whole_terms(values_.host(), random),
                                 true);
  }

 private:
  const Operand<float>& result() const override { return sum_; }

  Verdict judge(const Matrix<float>& sum) const override {
    const RunningSum total = host_sum();
    const double n = values_.host().size();
    if (order_ == Order::tree) return compared(sum[0], total, tree_error(total));

    // Terms of one sign may all round the same way, and atomics drop the tiniest.
    const double worst = n * (0x1p-24 * total.partial_size() + FLT_MIN);
    const double likely = total.allowed_error(n);
    const double excused = random_signs_ || total.is_exact() ? likely : worst;
    Verdict verdict =
        compared(sum[0], total, n <= longest_chain ? excused : tree_error(total));
    if (!verdict.passed && n > longest_chain) {
      verdict.message +=
          ".\nA long sum drifts if its terms are added one by one. Try a tree.";
    }
    return verdict;
  }

  // A file may well hold what a plain loop over floats gives.
  Verdict judge_expected(const Matrix<float>& sum) const override {
    const RunningSum total = host_sum();
    const float loop =
        std::accumulate(values_.host().begin(), values_.host().end(), 0.0F);
    const double drift = std::isfinite(loop) ? std::fabs(loop - total.value()) : 0;
    return compared(sum[0], total, tree_error(total) + drift);
  }

  RunningSum host_sum() const {
    return sums_before_pieces(values_.host(), 1 << 16, random_signs_).back();
  }

  double tree_error(const RunningSum& total) const {
    return total.allowed_error(std::min<Index>(values_.host().size(), 1024));
  }

  static Verdict compared(float sum, const RunningSum& total, double allowed) {
    Comparison comparison;
    comparison.add(0, 0, sum, total.value(), allowed);
    Verdict verdict = comparison.verdict();
    verdict.message = "the sum is " + exact_text(sum) + "; the host's is " +
                      rounded_text(total.value(), 10) + ", give or take " +
                      rounded_text(allowed, 2);
    verdict.could_hide_a_term = allowed > 0 || !std::isfinite(sum);
    return verdict;
  }

  Launcher launcher_;
  Order order_;
  bool random_signs_;
  Input<float> values_;
  Output<float> sum_;
};

}  // namespace

stepwise::Operation operation(Launcher launcher, Order order) {
  Operation add_up;
  add_up.summary = "The sum of N floats.";
  add_up.size_form = "N";
  add_up.inputs = "VALUES";
  add_up.gpu_size = {order == Order::tree ? 1 << 28 : longest_chain};
  add_up.cpu_size = {1 << 18};
  add_up.flags = {values_flag()};
  add_up.draw = [=](const Size& size, Random& random, const Flags& flags) {
    return std::make_unique<Sum>(launcher, order, draw_list(size[0], random, flags),
                                 draws_random_signs(flags));
  };
  add_up.load = [=](const Files& files, const Flags&) {
    Matrix<float> values = read_list(files[0]);
    require_summable(values, files[0].path);
    return std::make_unique<Sum>(launcher, order, std::move(values), false);
  };
  return add_up;
}

int run(int argc, char** argv, Launcher launcher, Order order) {
  return stepwise::run(argc, argv, operation(launcher, order));
}

}  // namespace reduction
