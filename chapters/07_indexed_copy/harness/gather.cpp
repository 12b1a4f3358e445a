#include "../gather.hpp"

#include "indexed_array.hpp"

namespace indexed_copy {
namespace {

template <class T>
class Gathered : public ProblemOf<T> {
 public:
  Gathered(const Launchers<Gather>& launchers, Matrix<T> source, IndexList indices)
      : launchers_(launchers),
        source_("source", std::move(source)),
        indices_(std::move(indices)),
        result_("result", indices_.one_for_each<T>()) {}

  Size size() const override { return size_of(source_.host()); }
  std::string details() const override { return details_of<T>(indices_); }
  Work work() const override { return traffic(indices_.bytes() + 2 * result_.bytes()); }
  std::vector<AnyOperand*> operands() override {
    return {&source_, indices_.operand(), &result_};
  }

  void launch(Workspace& workspace) override {
    const Destination<T> to{result_.device(), indices_.count()};
    const Source<T> from{source_.device(), source_.host().size()};
    indices_.on_device([&](auto indices) {
      launchers_.of(to, indices)(to, from, indices, workspace);
    });
  }

 private:
  const Operand<T>& result() const override { return result_; }

  Verdict judge(const Matrix<T>& got) const override {
    const auto compare_range = [&](Index first, Index last, Comparison& tally) {
      for (Index i = first; i < last; ++i) {
        tally.add(i / got.cols(), i % got.cols(), got[i],
                  source_.host()[indices_.offset(i)], 0);
      }
    };
    return compare_ranges(got.size(), 20, compare_range).verdict();
  }

  const Launchers<Gather>& launchers_;
  Input<T> source_;
  IndexList indices_;
  Output<T> result_;
};

}  // namespace

int run_gather(int argc, char** argv, const Launchers<Gather>& launchers) {
  Operation gather = indexed_operation(
      "result[i] = source[indices[i]], in the shape of the indices.", "SOURCE,INDICES");
  gather.draw = [&](const Size& size, Random& random, const Flags& flags) {
    Matrix<float> source = draw_array(size, random);
    IndexList indices(source.rows(), source.cols(), flags, Repeats::allowed);
    indices.draw(random, flags);
    return std::make_unique<Gathered<float>>(launchers, std::move(source),
                                             std::move(indices));
  };
  gather.load = [&](const Files& files, const Flags& flags) {
    return with_type(
        element_type_of(files[0]), [&](auto zero) -> std::unique_ptr<Problem> {
          using T = decltype(zero);
          Matrix<T> source = read_exactly<T>(files[0]);
          IndexList indices(source.rows(), source.cols(), flags, Repeats::allowed);
          indices.load(files[1], "elements of the source");
          return std::make_unique<Gathered<T>>(launchers, std::move(source),
                                               std::move(indices));
        });
  };
  return run(argc, argv, gather);
}

}  // namespace indexed_copy
