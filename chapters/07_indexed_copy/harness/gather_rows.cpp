#include "../gather_rows.hpp"

#include "indexed_array.hpp"

namespace indexed_copy {
namespace {

template <class T>
class GatheredRows : public ProblemOf<T> {
 public:
  GatheredRows(const Launchers<GatherRows>& launchers, Matrix<T> source, IndexList rows)
      : launchers_(launchers),
        result_("result", source.is_vector() ? Matrix<T>::vector(rows.count())
                                             : Matrix<T>(rows.count(), source.cols())),
        source_("source", std::move(source)),
        rows_(std::move(rows)) {}

  Size size() const override { return size_of(source_.host()); }
  std::string details() const override { return details_of<T>(rows_); }
  Work work() const override { return traffic(rows_.bytes() + 2 * result_.bytes()); }
  std::vector<AnyOperand*> operands() override {
    return {&source_, rows_.operand(), &result_};
  }

  void launch(Workspace& workspace) override {
    const Destination<T> to{result_.device(), result_.host().size()};
    const Source<T> from{source_.device(), source_.host().size()};
    rows_.on_device([&](auto rows) {
      launchers_.of(to, rows)(to, from, rows, source_.host().cols(), workspace);
    });
  }

 private:
  const Operand<T>& result() const override { return result_; }

  Verdict judge(const Matrix<T>& got) const override {
    const auto compare_range = [&](Index top, Index end, Comparison& tally) {
      for (Index row = top; row < end; ++row) {
        for (Index col = 0; col < got.cols(); ++col) {
          tally.add(row, col, got(row, col), source_.host()(rows_.offset(row), col), 0);
        }
      }
    };
    return compare_ranges(got.rows(), got.cols(), compare_range).verdict();
  }

  const Launchers<GatherRows>& launchers_;
  Output<T> result_;
  Input<T> source_;
  IndexList rows_;
};

}  // namespace

int run_gather_rows(int argc, char** argv, const Launchers<GatherRows>& launchers) {
  Operation gather = indexed_operation(
      "Row i of the result is row indices[i] of the source.", "SOURCE,INDICES");
  gather.gpu_size = {1 << 20, 64};
  gather.cpu_size = {1 << 12, 64};
  gather.flags = index_flags();  // the number of a row has no --order
  gather.draw = [&](const Size& size, Random& random, const Flags& flags) {
    Matrix<float> source = draw_array(size, random);
    IndexList rows(source.rows(), 1, flags, Repeats::allowed);
    rows.draw(random, flags);
    return std::make_unique<GatheredRows<float>>(launchers, std::move(source),
                                                 std::move(rows));
  };
  gather.load = [&](const Files& files, const Flags& flags) {
    return with_type(element_type_of(files[0]),
                     [&](auto zero) -> std::unique_ptr<Problem> {
                       using T = decltype(zero);
                       Matrix<T> source = read_exactly<T>(files[0]);
                       IndexList rows(source.rows(), 1, flags, Repeats::allowed);
                       rows.load(files[1], "rows of the source");
                       return std::make_unique<GatheredRows<T>>(
                           launchers, std::move(source), std::move(rows));
                     });
  };
  return run(argc, argv, gather);
}

}  // namespace indexed_copy
