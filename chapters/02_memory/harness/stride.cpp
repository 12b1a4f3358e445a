#include "../stride.hpp"

#include "stepwise/operation.hpp"
#include "stepwise/terms.hpp"

namespace memory {
namespace {

using namespace stepwise;

class Strided : public ProblemOf<float> {
 public:
  Strided(StrideLauncher launcher, Matrix<float> from, const Flags& flags)
      : launcher_(launcher),
        stride_(flags.whole("stride", 1, 1)),
        to_("output", Matrix<float>::vector(divide_up(from.size(), stride_))),
        from_("input", std::move(from)) {}

  Size size() const override { return {from_.host().size()}; }
  Work work() const override { return traffic(2 * to_.bytes()); }  // the useful bytes
  std::vector<AnyOperand*> operands() override { return {&from_, &to_}; }

  void launch(Workspace& workspace) override {
    launcher_(from_.device(), to_.device(), to_.host().size(), stride_, workspace);
  }

 private:
  const Operand<float>& result() const override { return to_; }

  Verdict judge(const Matrix<float>& to) const override {
    const auto compare_range = [&](Index first, Index last, Comparison& part) {
      for (Index i = first; i < last; ++i)
        part.add(i, 0, to[i], from_.host()[i * stride_], 0);
    };
    return compare_ranges(to.size(), 1, compare_range).verdict();
  }

  StrideLauncher launcher_;
  Index stride_;
  Output<float> to_;
  Input<float> from_;
};

}  // namespace

int run_stride(int argc, char** argv, StrideLauncher launcher) {
  Operation pick;
  pick.summary = "Copies every stride-th of N floats. The rate counts only those.";
  pick.size_form = "N";
  pick.inputs = "VALUES";
  pick.gpu_size = {1 << 28};
  pick.cpu_size = {1 << 20};
  pick.flags = {{"stride", "N", "the distance between the floats (default 1)"}};
  pick.draw = [=](const Size& size, Random& random, const Flags& flags) {
    return std::make_unique<Strided>(launcher, draw_list(size[0], random, flags),
                                     flags);
  };
  pick.load = [=](const Files& files, const Flags& flags) {
    return std::make_unique<Strided>(launcher, read_list(files[0], Wholes::exact),
                                     flags);
  };
  return run(argc, argv, pick);
}

}  // namespace memory
