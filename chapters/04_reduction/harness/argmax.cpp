#include "../argmax.hpp"

#include "stepwise/operation.hpp"
#include "stepwise/terms.hpp"

namespace argmax {
namespace {

using namespace stepwise;

class Largest : public ProblemOf<Index> {
 public:
  Largest(Launcher launcher, Matrix<float> values)
      : launcher_(launcher),
        values_("values", std::move(values)),
        place_("place", Matrix<Index>::vector(1)) {}

  Size size() const override { return {values_.host().size()}; }
  Work work() const override { return traffic(values_.bytes()); }
  std::vector<AnyOperand*> operands() override { return {&values_, &place_}; }

  void launch(Workspace& workspace) override {
    launcher_(values_.device(), values_.host().size(), place_.device(), workspace);
  }

 private:
  const Operand<Index>& result() const override { return place_; }

  Verdict judge(const Matrix<Index>& place) const override {
    const Matrix<float>& values = values_.host();
    const auto largest = std::max_element(values.begin(), values.end());
    const Index expected = largest == values.end() ? -1 : largest - values.begin();
    if (place[0] != expected) {
      return Verdict::failure("the place is " + std::to_string(place[0]) +
                              ", expected " + std::to_string(expected));
    }
    if (expected < 0) return {true, 0, "there are no values, so the place is -1"};
    return {true, 0,
            "the largest value, " + exact_text(*largest) + ", is first at " +
                std::to_string(expected)};
  }

  Launcher launcher_;
  Input<float> values_;
  Output<Index> place_;
};

}  // namespace

int run(int argc, char** argv, Launcher launcher) {
  Operation find;
  find.summary = "The place of the first largest of N floats.";
  find.size_form = "N";
  find.inputs = "VALUES";
  find.gpu_size = {1 << 28};
  find.cpu_size = {1 << 18};
  find.flags = {values_flag(),
                {"peak", "N", "make the value at this place the largest", true}};
  find.draw = [=](const Size& size, Random& random, const Flags& flags) {
    const Index peak = flags.whole("peak", 0, -1);
    if (peak >= size[0]) throw InputError("--peak must be less than the size");
    Matrix<float> values = draw_list(size[0], random, flags);
    if (peak >= 0) values[peak] = 10;
    return std::make_unique<Largest>(launcher, std::move(values));
  };
  find.load = [=](const Files& files, const Flags&) {
    Matrix<float> values = read_list(files[0], Wholes::exact);
    for (Index i = 0; i < values.size(); ++i) {
      if (!std::isnan(values[i])) continue;
      throw InputError(files[0].path + " has no largest value: place " +
                       std::to_string(i) + " holds NaN");
    }
    return std::make_unique<Largest>(launcher, std::move(values));
  };
  return stepwise::run(argc, argv, find);
}

}  // namespace argmax
