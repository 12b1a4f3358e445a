// The problem of both operations: a product whose inputs are first rounded to a Format.
#pragma once

#include "narrowed.hpp"
#include "precision.hpp"
#include "stepwise/factors.hpp"
#include "stepwise/product_error.hpp"
#include "stepwise/whole_product.hpp"

namespace stepwise {

template <class Format>
class RoundedProduct : public ProblemOf<float> {
  using Element = typename Format::Element;

 public:
  RoundedProduct(Launcher<Element> launcher, Matrix<float> a, Matrix<float> b)
      : launcher_(launcher),
        shape_{a.rows(), b.cols(), a.cols()},
        given_a_(std::move(a)),
        given_b_(std::move(b)),
        a_("A", given_a_),
        b_("B", given_b_),
        c_("C", Matrix<float>(shape_.m, shape_.n)) {
    require_in_range(given_a_, a_);
    require_in_range(given_b_, b_);
  }

  Size size() const override { return {shape_.m, shape_.n, shape_.k}; }
  Work work() const override { return flops(2.0 * shape_.m * shape_.n * shape_.k); }
  std::vector<AnyOperand*> operands() override { return {&a_, &b_, &c_}; }
  std::string details() const override {
    return std::string("A and B in ") + Format::name;
  }

  void launch(Workspace& workspace) override {
    launcher_(reinterpret_cast<const Element*>(a_.device()),
              reinterpret_cast<const Element*>(b_.device()),
              reinterpret_cast<Element*>(c_.device()), shape_, workspace);
  }

  std::unique_ptr<Problem> on_whole_numbers() const override {
    WholeProduct whole(shape_.m, shape_.n, shape_.k,
                       std::is_same_v<Format, precision::Single>);
    auto twin = std::make_unique<RoundedProduct>(launcher_, std::move(whole.a),
                                                 std::move(whole.b));
    twin->exact_ = true;
    return twin;
  }

 private:
  static void require_in_range(const Matrix<float>& given, const Operand<float>& kept) {
    for (Index i = 0; i < given.size(); ++i) {
      if (std::isinf(kept.host()[i]) && !std::isinf(given[i])) {
        throw InputError(kept.name() + " holds " + exact_text(given[i]) + " at row " +
                         std::to_string(i / given.cols()) + ", column " +
                         std::to_string(i % given.cols()) +
                         ", which is too large for " + Format::name);
      }
    }
  }

  const Operand<float>& result() const override { return c_; }

  Verdict verify_against(const Matrix<float>& a, const Matrix<float>& b,
                         const Matrix<float>& c) const {
    return verify_product(a, b, c, affordable_terms, Format::shortfall);
  }

  // The step answers for its arithmetic. The relative error includes the rounding of A
  // and B as well, since that is what a user would suffer.
  Verdict judge(const Matrix<float>& c) const override {
    if (exact_) return WholeProduct::verify(a_.host(), b_.host(), c);
    Verdict verdict = verify_against(a_.host(), b_.host(), c);
    verdict.could_hide_a_term = true;
    if (!verdict.passed) return verdict;
    const double error = relative_error(given_a_, given_b_, c);
    verdict.figures = {{"relative_error", error}};
    if (std::isfinite(error)) {
      verdict.message += "\nrelative error: " + rounded_text(error, 2);
    }
    if (error > 0.1) {
      verdict.warning = std::string(
                            "C has hardly a correct digit: A or B is too small, or the "
                            "terms cancel too much, for ") +
                        Format::name;
    }
    const auto infinite = [](float value) { return std::isinf(value); };
    if (std::any_of(c.begin(), c.end(), infinite) &&
        std::none_of(given_a_.begin(), given_a_.end(), infinite) &&
        std::none_of(given_b_.begin(), given_b_.end(), infinite)) {
      verdict.warning = "C holds infinities where a sum is too large for its type";
    }
    return verdict;
  }

  // A file may have been computed from the inputs before or after their rounding.
  Verdict judge_expected(const Matrix<float>& c) const override {
    const Verdict verdict = verify_against(given_a_, given_b_, c);
    return verdict.passed ? verdict : verify_against(a_.host(), b_.host(), c);
  }

  Launcher<Element> launcher_;
  bool exact_ = false;
  Shape shape_;
  Matrix<float> given_a_, given_b_;
  Narrowed<Input, Format> a_, b_;
  Narrowed<Output, Format> c_;
};

template <class Format>
Operation rounded_product(Launcher<typename Format::Element> launcher) {
  const auto pose = [=](Matrix<float> a, Matrix<float> b, bool) {
    require_architecture(Format::architecture);
    return std::make_unique<RoundedProduct<Format>>(launcher, std::move(a),
                                                    std::move(b));
  };
  const std::string summary = std::string("C = A * B on tensor cores, where A (MxK) ") +
                              "and B (KxN) are in " + Format::name + ".";
  return product_operation(summary, sizeof(typename Format::Element), pose);
}

}  // namespace stepwise
