#include "../histogram.hpp"

#include <mutex>

#include "bars.hpp"
#include "stepwise/operation.hpp"

using namespace stepwise;

namespace {

Matrix<Byte> bytes_of(const Case& spec, Random& random) {
  if (!spec.files.empty()) {
    const std::string content = read_bytes(spec.files[0]);
    Matrix<Byte> bytes = spec.list<Byte>(content.size());
    std::copy(content.begin(), content.end(), bytes.begin());
    return bytes;
  }
  Matrix<Byte> bytes = spec.list<Byte>(spec.size[0]);
  if (spec.text("bytes", "uniform") == "uniform") {
    randomize<Byte>(bytes, random, 0, 255);
  } else {
    std::fill(bytes.begin(), bytes.end(), random.uniform<Byte>(0, 255));
  }
  return bytes;
}

void pose(Question& question, const Case& spec, Random& random) {
  const auto& bytes = question.input("bytes", bytes_of(spec, random));
  question.number(bytes.size());
  const auto& counts = question.output("counts", spec.list<Index>(bins));
  question.bundle([](Index* on_device) { return reinterpret_cast<Count*>(on_device); });
  question.check([&] {
    Matrix<Index> expected(bins, 1);
    std::mutex mutex;
    parallel_ranges(bytes.size(), 1, [&](Index first, Index last) {
      std::array<Index, bins> part{};
      for (Index i = first; i < last; ++i) ++part[bytes[i]];
      const std::lock_guard lock(mutex);
      for (int bin = 0; bin < bins; ++bin) expected[bin] += part[bin];
    });
    Verdict verdict = verify(counts, expected, exactly);
    if (verdict.passed) verdict.message += histogram::bars(counts);
    return verdict;
  });
  question.result(counts);
  question.report({bytes.size()}, traffic(bytes.bytes()));
}

}  // namespace

Operation histogram_operation() {
  const char* summary =
      "Counts each of the 256 values among N bytes, or among those of any file.";
  const Flag kind{"bytes", "uniform|repeated",
                  "draw any bytes (default), or one byte N times", true};
  return {summary, "N", "FILE", {1 << 28}, {1 << 18}, pose, {kind}};
}

int histogram::run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, histogram_operation().with(launcher));
}
