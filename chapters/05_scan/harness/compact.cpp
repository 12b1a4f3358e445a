#include "../compact.hpp"

#include <numeric>

#include "stepwise/judge/lists.hpp"

using namespace stepwise;

namespace {

constexpr Index piece = 1 << 16;

// How many values are kept before each piece, and last of all how many in the end.
std::vector<Index> kept_before(const Matrix<float>& values) {
  std::vector<Index> counts(divide_up(values.size(), piece) + 1);
  parallel_for(counts.size() - 1, piece, [&](Index number) {
    const Index end = std::min((number + 1) * piece, values.size());
    counts[number + 1] =
        std::count_if(values.data() + number * piece, values.data() + end,
                      [](float value) { return value > 0; });
  });
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

void pose(Question& question, const Case& spec, Random& random) {
  const auto& values = question.input("values", list_of(spec, random));
  const auto& before = question.keep(kept_before(values));
  question.number(values.size());
  const auto& kept = question.output("kept", spec.list<float>(before.back()));
  const auto& count = question.output("count", spec.list<Index>(1));
  question.check([&] {
    if (count[0] != kept.size()) {
      return Verdict::failure("the count is " + exact_text(count[0]) + ", expected " +
                              exact_text(kept.size()));
    }
    const auto compare_range = [&](Index first, Index last, Comparison& part) {
      Index place = before[first];
      for (Index i = first * piece; i < std::min(last * piece, values.size()); ++i) {
        if (!(values[i] > 0)) continue;
        part.add(place, 0, kept[place], values[i], 0);
        ++place;
      }
    };
    return compare_ranges(before.size() - 1, piece, compare_range).verdict();
  });
  question.result(kept);
  question.report({values.size()}, traffic(values.bytes() + kept.bytes()));
}

}  // namespace

Operation compact_operation() {
  const char* summary = "Keeps those of N floats that are above zero, in their order.";
  return {summary, "N", "VALUES", {1 << 28}, {1 << 17}, pose, {values_flag()}};
}

int compact::run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, compact_operation().with(launcher));
}
