#include "../compact.hpp"

#include <numeric>

#include "stepwise/operation.hpp"
#include "stepwise/terms.hpp"

namespace compact {
namespace {

using namespace stepwise;

constexpr Index piece = 1 << 16;

// How many values are kept before each piece, and last of all how many in the end.
std::vector<Index> kept_before(const Matrix<float>& values) {
  std::vector<Index> counts(divide_up(values.size(), piece) + 1);
  parallel_ranges(counts.size() - 1, piece, [&](Index first, Index last) {
    for (Index number = first; number < last; ++number) {
      const Index end = std::min((number + 1) * piece, values.size());
      counts[number + 1] =
          std::count_if(values.data() + number * piece, values.data() + end,
                        [](float value) { return value > 0; });
    }
  });
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

class Positives : public ProblemOf<float> {
 public:
  Positives(Launcher launcher, Matrix<float> values)
      : launcher_(launcher),
        before_(kept_before(values)),
        values_("values", std::move(values)),
        kept_("kept", Matrix<float>::vector(before_.back())),
        count_("count", Matrix<Index>::vector(1)) {}

  Size size() const override { return {values_.host().size()}; }
  Work work() const override { return traffic(values_.bytes() + kept_.bytes()); }
  std::vector<AnyOperand*> operands() override { return {&values_, &kept_, &count_}; }

  void launch(Workspace& workspace) override {
    launcher_(values_.device(), values_.host().size(), kept_.device(), count_.device(),
              workspace);
  }

 private:
  const Operand<float>& result() const override { return kept_; }

  Verdict judge(const Matrix<float>& kept) const override {
    if (count_.host()[0] != kept.size()) {
      return Verdict::failure("the count is " + std::to_string(count_.host()[0]) +
                              ", expected " + std::to_string(kept.size()));
    }
    const Matrix<float>& values = values_.host();
    const auto compare_range = [&](Index first, Index last, Comparison& part) {
      Index place = before_[first];
      for (Index i = first * piece; i < std::min(last * piece, values.size()); ++i) {
        if (!(values[i] > 0)) continue;
        part.add(place, 0, kept[place], values[i], 0);
        ++place;
      }
    };
    return compare_ranges(before_.size() - 1, piece, compare_range).verdict();
  }

  Launcher launcher_;
  std::vector<Index> before_;
  Input<float> values_;
  Output<float> kept_;
  Output<Index> count_;
};

}  // namespace

int run(int argc, char** argv, Launcher launcher) {
  Operation keep;
  keep.summary = "Keeps those of N floats that are above zero, in their order.";
  keep.size_form = "N";
  keep.inputs = "VALUES";
  keep.gpu_size = {1 << 28};
  keep.cpu_size = {1 << 17};
  keep.flags = {values_flag()};
  keep.draw = [=](const Size& size, Random& random, const Flags& flags) {
    return std::make_unique<Positives>(launcher, draw_list(size[0], random, flags));
  };
  keep.load = [=](const Files& files, const Flags&) {
    return std::make_unique<Positives>(launcher, read_list(files[0], Wholes::exact));
  };
  return stepwise::run(argc, argv, keep);
}

}  // namespace compact
