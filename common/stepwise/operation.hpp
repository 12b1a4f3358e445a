// What an operation tells the driver: how to make a problem, run it and judge it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "stepwise/files.hpp"
#include "stepwise/operand.hpp"
#include "stepwise/options.hpp"
#include "stepwise/randomize.hpp"
#include "stepwise/verify.hpp"
#include "stepwise/workspace.hpp"
#include "stepwise/written_digits.hpp"

namespace stepwise {

// The useful work of one call, counted so that amount per second is in `unit`.
struct Work {
  double amount = 0;
  std::string unit;
};

inline Work flops(double count) { return {count * 1e-12, "TFLOP/s"}; }
inline Work traffic(double bytes) { return {bytes * 1e-9, "GB/s"}; }

// One set of inputs, and the step that is to solve it.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual Size size() const = 0;
  virtual std::string details() const { return ""; }  // what the size does not tell
  virtual Work work() const = 0;
  virtual std::vector<AnyOperand*> operands() = 0;
  virtual void launch(Workspace& workspace) = 0;

  virtual Verdict verify_result() const = 0;
  // The same shapes and indices with small whole numbers, whose result must be exact.
  // The driver calls the step on that too if the verdict could hide a term.
  virtual std::unique_ptr<Problem> on_whole_numbers() const { return nullptr; }
  virtual void expect(const InputFile& file) = 0;
  virtual Verdict verify_expected() const = 0;  // once the result has been verified
  virtual void write_result(const std::string& path) const = 0;
};

// A problem whose answer is one matrix of T.
template <class T>
class ProblemOf : public Problem {
 public:
  Verdict verify_result() const final { return judge(result().host()); }

  void expect(const InputFile& file) final {
    const Matrix<T>& got = result().host();
    expected_ = read_matrix<T>(file, got.size() == 0 ? Empty::allowed : Empty::refused);
    if (expected_.is_list() && got.is_list() && expected_.size() == got.size()) {
      expected_.reshape_as(got);  // a list may be written across or down
    }
    if (expected_.shape() != got.shape()) {
      throw InputError(file.path + " is " + expected_.shape() + ", but the result is " +
                       got.shape());
    }
  }

  // The file is forgiven only the digits that it does not give.
  Verdict verify_expected() const final {
    if constexpr (std::is_floating_point_v<T>) {
      return judge_expected(unrounded(expected_, result().host()));
    }
    return judge_expected(expected_);
  }

  void write_result(const std::string& path) const final {
    write_matrix(path, result().host());
  }

 protected:
  virtual const Operand<T>& result() const = 0;
  virtual Verdict judge(const Matrix<T>& answer) const = 0;

  // Usually the same judge, so that file and result are held to the same tolerance.
  virtual Verdict judge_expected(const Matrix<T>& answer) const {
    return judge(answer);
  }

 private:
  Matrix<T> expected_;
};

using Files = std::vector<InputFile>;

struct Operation {
  std::string summary;
  std::string size_form;  // "MxNxK"; a single N is always accepted too
  std::string inputs;     // "A,B"
  Size gpu_size;          // the default sizes
  Size cpu_size;
  std::vector<Flag> flags;
  std::function<std::unique_ptr<Problem>(const Size&, Random&, const Flags&)> draw;
  std::function<std::unique_ptr<Problem>(const Files&, const Flags&)> load;
};

// Where every step's main ends up. The library's definition runs the driver. A test
// links its own, which runs the operation's cases on the same compiled step.
int run(int argc, char** argv, const Operation& operation);

}  // namespace stepwise
