#include "../histogram.hpp"

#include <cstdio>
#include <mutex>
#include <numeric>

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

// A bar of text for each byte that occurs if they are few, as in a text, and else for
// each 16.
std::string bars(const Matrix<Index>& counts) {
  const int group = std::count(counts.begin(), counts.end(), 0) >= 128 ? 1 : 16;
  constexpr double widest = 50;
  std::vector<long long> sums;
  for (auto first = counts.begin(); first != counts.end(); first += group) {
    sums.push_back(std::accumulate(first, first + group, 0LL));
  }
  const long long most = *std::max_element(sums.begin(), sums.end());
  std::string text;
  for (int bar = 0; bar < static_cast<int>(sums.size()); ++bar) {
    if (sums[bar] == 0) continue;
    const int byte = bar * group;
    const bool printable = byte >= ' ' && byte <= '~';
    std::string label =
        printable ? std::string(" '") + static_cast<char>(byte) + "'" : "";
    if (group > 1) label = "-" + std::to_string(byte + group - 1);
    std::array<char, 48> start{};
    std::snprintf(start.data(), start.size(), "%3d%-4s %10lld ", byte, label.c_str(),
                  sums[bar]);
    text += '\n' + std::string(start.data());
    text.append(std::ceil(widest * sums[bar] / most), '#');
  }
  return text;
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
    if (verdict.passed) verdict.message += bars(counts);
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
