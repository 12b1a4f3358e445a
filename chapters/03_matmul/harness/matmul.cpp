#include "../matmul.hpp"

#include "stepwise/factors.hpp"
#include "stepwise/product_error.hpp"
#include "stepwise/verify_product.hpp"
#include "stepwise/whole_product.hpp"

namespace matmul {
namespace {

using namespace stepwise;

// [problem]
class Product : public ProblemOf<float> {
 public:
  bool sharp = false, exact = false;

  Product(Launcher launcher, Matrix<float> a, Matrix<float> b)
      : launcher_(launcher),
        shape_{a.rows(), b.cols(), a.cols()},
        a_("A", std::move(a)),
        b_("B", std::move(b)),
        c_("C", Matrix<float>(shape_.m, shape_.n)) {}

  Size size() const override { return {shape_.m, shape_.n, shape_.k}; }
  Work work() const override { return flops(2.0 * shape_.m * shape_.n * shape_.k); }
  std::vector<AnyOperand*> operands() override { return {&a_, &b_, &c_}; }

  void launch(Workspace& workspace) override {
    launcher_(a_.device(), b_.device(), c_.device(), shape_, workspace);
  }

  std::unique_ptr<Problem> on_whole_numbers() const override {
    WholeProduct whole(shape_.m, shape_.n, shape_.k, true);
    auto twin =
        std::make_unique<Product>(launcher_, std::move(whole.a), std::move(whole.b));
    twin->exact = true;
    return twin;
  }

 private:
  const Operand<float>& result() const override { return c_; }

  Verdict judge(const Matrix<float>& c) const override {
    if (exact) return WholeProduct::verify(a_.host(), b_.host(), c);
    Verdict verdict = verify_product(a_.host(), b_.host(), c);
    verdict.could_hide_a_term = !sharp;
    verdict.figures = {{"relative_error", relative_error(a_.host(), b_.host(), c)}};
    return verdict;
  }

  Launcher launcher_;
  Shape shape_;
  Input<float> a_, b_;
  Output<float> c_;
};
// [/problem]

}  // namespace

Operation operation(Launcher launcher) {
  return product_operation(
      "C = A * B in single precision, where A is MxK and B is KxN.", sizeof(float),
      [=](Matrix<float> a, Matrix<float> b, bool sharp) {
        auto product = std::make_unique<Product>(launcher, std::move(a), std::move(b));
        product->sharp = sharp;
        return product;
      });
}

int run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, operation(launcher));
}

}  // namespace matmul
