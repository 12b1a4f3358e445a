// What copying and transposing have in common: each element moves once, unchanged.
#pragma once

#include "stepwise/operation.hpp"

namespace stepwise {

class Rearrangement : public ProblemOf<float> {
 public:
  using Launch = std::function<void(const Matrix<float>& host, const float* from,
                                    float* to, Workspace&)>;

  Rearrangement(Matrix<float> from, bool transposed, Launch launch)
      : transposed_(transposed),
        launch_(std::move(launch)),
        to_("output", transposed ? Matrix<float>(from.cols(), from.rows()) : from),
        from_("input", std::move(from)) {}

  static Matrix<float> draw(Index rows, Index cols, Random& random) {
    require_device_memory(2.0 * sizeof(float) * rows * cols);
    return random_matrix<float>(rows, cols, random);
  }

  Size size() const override { return {from_.host().rows(), from_.host().cols()}; }
  Work work() const override { return traffic(from_.bytes() + to_.bytes()); }
  std::vector<AnyOperand*> operands() override { return {&from_, &to_}; }

  void launch(Workspace& workspace) override {
    launch_(from_.host(), from_.device(), to_.device(), workspace);
  }

 private:
  const Operand<float>& result() const override { return to_; }

  Verdict judge(const Matrix<float>& to) const override {
    const Matrix<float>& from = from_.host();
    const auto compare_range = [&](Index top, Index end, Comparison& part) {
      for (Index i = top; i < end; ++i) {
        for (Index j = 0; j < to.cols(); ++j) {
          part.add(i, j, to(i, j), transposed_ ? from(j, i) : from(i, j), 0);
        }
      }
    };
    return compare_ranges(to.size() > 0 ? to.rows() : 0, to.cols(), compare_range)
        .verdict();
  }

  bool transposed_;
  Launch launch_;
  Output<float> to_;
  Input<float> from_;
};

}  // namespace stepwise
