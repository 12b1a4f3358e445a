#include "../batched.hpp"

#include "inputs.hpp"
#include "inverses.hpp"

namespace batched {
namespace {

using namespace stepwise;
using namespace inversion;

class SmallInverses : public Inverses {
 public:
  SmallInverses(Launcher launcher, Matrix<double> a, Index count, Origin origin)
      : Inverses(std::move(a), count, std::move(origin)),
        launcher_(launcher),
        a_(stack_),
        statuses_("statuses", Matrix<int>::vector(count)) {}

  Size size() const override { return {stack_.n, stack_.count}; }
  std::vector<AnyOperand*> operands() override { return {&a_, &x_, &statuses_}; }

  void launch(Workspace& workspace) override {
    const int n = stack_.n;
    launcher_({a_.device(), x_.device(), statuses_.device(), n, stack_.count},
              workspace);
  }

 private:
  std::string remark(Index i) const override {
    return " (the step's status for it is " + std::to_string(statuses_.host()[i]) + ")";
  }

  Verdict judge(const Matrix<double>& x) const override {
    Verdict verdict = Inverses::judge(x);
    for (Index i = 0; i < stack_.count && verdict.passed; ++i) {
      if (statuses_.host()[i] == 0) continue;
      return Verdict::failure(stack_.name(i) + " is not singular" + remark(i));
    }
    return verdict;
  }

  Launcher launcher_;
  Matrices<InPlace<double>> a_;
  Output<int> statuses_;
};

void require_small(Index n, const std::string& what) {
  if (n >= 1 && n <= largest_order) return;
  throw InputError(what + " gives order " + std::to_string(n) +
                   ", but a batch takes orders from 1 to " +
                   std::to_string(largest_order) + "; inversion_blocked takes any");
}

}  // namespace

Operation operation(Launcher launcher) {
  const Size gpu_size{32, 100000}, cpu_size{16, 200};
  Operation invert;
  invert.summary =
      "The inverses of BATCH matrices of order N up to 32, in double precision.\n"
      "In a file they stand one below the other.";
  invert.size_form = "NxBATCH";
  invert.inputs = "A";
  invert.gpu_size = gpu_size;
  invert.cpu_size = cpu_size;
  invert.flags = {matrix_flag("general")};
  invert.draw = [=](const Size& size, Random& random, const Flags& flags) {
    const Size& usual = on_gpu() ? gpu_size : cpu_size;
    const Index n = size[0], count = size.size() == 2 ? size[1] : usual[1];
    const std::string kind = flags.text("matrix", "general");
    require_small(n, "--size");
    require_device_memory(3.0 * sizeof(double) * n * n * count);
    return std::make_unique<SmallInverses>(
        launcher, draw_matrices(kind, n, count, random), count, drawn_as(kind));
  };
  invert.load = [=](const Files& files, const Flags&) {
    Matrix<double> a = read_finite(files[0]);
    if (a.cols() == 0 || a.rows() % a.cols() != 0) {
      throw InputError(files[0].path +
                       " is not square, nor a stack of square matrices: it is " +
                       a.shape());
    }
    require_small(a.cols(), files[0].path);
    const Index count = a.rows() / a.cols();
    return std::make_unique<SmallInverses>(launcher, std::move(a), count,
                                           Origin{files[0].path});
  };
  return invert;
}

int run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, operation(launcher));
}

}  // namespace batched
