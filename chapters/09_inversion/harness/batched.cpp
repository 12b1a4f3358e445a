#include "../batched.hpp"

#include "inverses.hpp"
#include "stepwise/device.hpp"

using namespace inversion;

namespace {
using batched::largest_order;

constexpr Index gpu_batch = 100000, cpu_batch = 200;

void require_small(Index n, const std::string& what) {
  if (n >= 1 && n <= largest_order) return;
  throw InputError(what + " gives order " + exact_text(n) +
                   ", but a batch takes orders from 1 to " + exact_text(largest_order) +
                   "; inversion_blocked takes any");
}

Stack stack_of(const Case& spec, Random& random) {
  if (spec.files.empty()) {
    const Index n = spec.size[0], usual = on_gpu() ? gpu_batch : cpu_batch;
    const Index count = spec.size.size() == 2 ? spec.size[1] : usual;
    require_small(n, "--size");
    return drawn_stack(spec, spec.text("matrix", "general"), n, count, random);
  }
  const std::string& path = spec.files[0].path;
  Matrix<double> a = read_finite(spec.files[0]);
  if (a.cols() == 0 || a.rows() % a.cols() != 0) {
    throw InputError(path + " is not square, nor a stack of square matrices: it is " +
                     a.shape());
  }
  require_small(a.cols(), path);
  const Index count = a.rows() / a.cols();
  return {std::move(a), count, path};
}

void pose(Question& question, const Case& spec, Random& random) {
  const Stack& stack = question.keep(stack_of(spec, random));
  question.update("A", stack.for_step(0, stack.count));
  const auto judge = add_inverses(question, stack, {stack.n, stack.count});
  const auto& statuses = question.output("statuses", spec.list<int>(stack.count));
  question.bundle([&](double* a, double* x, int* flags) {
    return Batch{a, x, flags, static_cast<int>(stack.n), stack.count};
  });
  question.check([&, judge] {
    const auto remark = [&](Index i) {
      return " (the step's status for it is " + exact_text(statuses[i]) + ")";
    };
    Verdict verdict = judge(remark);
    for (Index i = 0; i < stack.count && verdict.passed; ++i) {
      if (statuses[i] == 0) continue;
      return Verdict::failure(stack.name(i) + " is not singular" + remark(i));
    }
    return verdict;
  });
}

}  // namespace

Operation batched_operation() {
  const char* summary =
      "The inverses of BATCH matrices of order N up to 32, in double precision.\n"
      "In a file they stand one below the other.";
  const Flag matrix = matrix_flag("general");
  return {summary, "NxBATCH", "A", {32, gpu_batch}, {16, cpu_batch}, pose, {matrix}};
}

int batched::run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, batched_operation().with(launcher));
}
