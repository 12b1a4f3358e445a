#include "../histogram.hpp"

#include <mutex>

#include "bars.hpp"
#include "stepwise/operation.hpp"
#include "stepwise/whole_file.hpp"

namespace histogram {
namespace {

using namespace stepwise;

class Tally : public ProblemOf<Index> {
 public:
  Tally(Launcher launcher, Matrix<Byte> bytes)
      : launcher_(launcher),
        bytes_("bytes", std::move(bytes)),
        counts_("counts", Matrix<Index>::vector(bins)) {}

  Size size() const override { return {bytes_.host().size()}; }
  Work work() const override { return traffic(bytes_.bytes()); }
  std::vector<AnyOperand*> operands() override { return {&bytes_, &counts_}; }

  void launch(Workspace& workspace) override {
    launcher_(bytes_.device(), bytes_.host().size(),
              reinterpret_cast<Count*>(counts_.device()), workspace);
  }

 private:
  const Operand<Index>& result() const override { return counts_; }

  Verdict judge(const Matrix<Index>& counts) const override {
    Matrix<Index> expected(bins, 1);
    std::mutex mutex;
    parallel_ranges(bytes_.host().size(), 1, [&](Index first, Index last) {
      std::array<Index, bins> part{};
      for (Index i = first; i < last; ++i) ++part[bytes_.host()[i]];
      const std::lock_guard lock(mutex);
      for (int bin = 0; bin < bins; ++bin) expected[bin] += part[bin];
    });
    Verdict verdict = verify(counts, expected, exactly);
    if (verdict.passed) verdict.message += bars(counts);
    return verdict;
  }

  Launcher launcher_;
  Input<Byte> bytes_;
  Output<Index> counts_;
};

}  // namespace

int run(int argc, char** argv, Launcher launcher) {
  Operation count;
  count.summary =
      "Counts each of the 256 values among N bytes, or among those of any file.";
  count.size_form = "N";
  count.inputs = "FILE";
  count.gpu_size = {1 << 28};
  count.cpu_size = {1 << 18};
  count.flags = {{"bytes", "uniform|repeated",
                  "draw any bytes (default), or one byte N times", true}};
  count.draw = [=](const Size& size, Random& random, const Flags& flags) {
    require_device_memory(size[0]);
    Matrix<Byte> bytes = Matrix<Byte>::vector(size[0]);
    if (flags.text("bytes", "uniform") == "uniform") {
      randomize<Byte>(bytes, random, 0, 255);
    } else {
      std::fill(bytes.begin(), bytes.end(), random.uniform<Byte>(0, 255));
    }
    return std::make_unique<Tally>(launcher, std::move(bytes));
  };
  count.load = [=](const Files& files, const Flags&) {
    const std::string content = read_whole_file(files[0].path);
    files[0].shape = counted(content.size(), "byte");
    Matrix<Byte> bytes = Matrix<Byte>::vector(content.size());
    std::copy(content.begin(), content.end(), bytes.begin());
    return std::make_unique<Tally>(launcher, std::move(bytes));
  };
  return stepwise::run(argc, argv, count);
}

}  // namespace histogram
