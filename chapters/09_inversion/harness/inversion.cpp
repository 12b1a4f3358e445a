#include "../inversion.hpp"

#include "inputs.hpp"
#include "inverses.hpp"

namespace inversion {
namespace {

using namespace stepwise;

class Inverse : public Inverses {
 public:
  // `advice` follows the message about a wrong result.
  Inverse(Launcher launcher, Matrix<double> a, Origin origin, std::string advice)
      : Inverses(std::move(a), 1, std::move(origin)),
        launcher_(launcher),
        advice_(std::move(advice)),
        a_(stack_) {
    if (stack_.hollow) {
      throw InputError(stack_.name(0) +
                       " is singular: its condition number is infinite");
    }
  }

  Size size() const override { return {stack_.n}; }
  std::vector<AnyOperand*> operands() override { return {&a_, &x_}; }

  void launch(Workspace& workspace) override {
    launcher_(a_.device(), x_.device(), stack_.n, workspace);
  }

 private:
  Verdict judge(const Matrix<double>& x) const override {
    Verdict verdict = Inverses::judge(x);
    if (!verdict.passed) verdict.message += advice_;
    return verdict;
  }

  Launcher launcher_;
  std::string advice_;
  Matrices<Input<double>> a_;
};

std::string advice_for(Pivots pivots, const std::string& kind = "") {
  if (kind == "growth") return ".\nThis matrix is made to defeat the swapping of rows.";
  if (pivots == Pivots::chosen) return "";
  return ".\nThis step takes any pivot that is not zero. Try the next, "
         "inversion_pivoting.";
}

}  // namespace

Operation operation(Launcher launcher, Pivots pivots) {
  const std::string usual = pivots == Pivots::chosen ? "general" : "dominant";
  Operation invert;
  invert.summary = "X = the inverse of the NxN matrix A, in double precision.";
  invert.size_form = "N";
  invert.inputs = "A";
  invert.gpu_size = {2048};
  invert.cpu_size = {96};
  invert.flags = {matrix_flag(usual)};
  invert.draw = [=](const Size& size, Random& random, const Flags& flags) {
    const std::string kind = flags.text("matrix", usual);
    require_device_memory(2.0 * sizeof(double) * size[0] * size[0]);
    return std::make_unique<Inverse>(launcher, draw_matrices(kind, size[0], 1, random),
                                     drawn_as(kind), advice_for(pivots, kind));
  };
  invert.load = [=](const Files& files, const Flags&) {
    Matrix<double> a = read_finite(files[0]);
    if (a.rows() != a.cols()) {
      throw InputError(files[0].path + " is not square: it is " + a.shape());
    }
    return std::make_unique<Inverse>(launcher, std::move(a), Origin{files[0].path},
                                     advice_for(pivots));
  };
  return invert;
}

int run(int argc, char** argv, Launcher launcher, Pivots pivots) {
  return stepwise::run(argc, argv, operation(launcher, pivots));
}

}  // namespace inversion
