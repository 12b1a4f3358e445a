#include "../argmax.hpp"

#include "stepwise/judge/lists.hpp"

using namespace stepwise;

static void pose(Question& question, const Case& spec, Random& random) {
  const Index peak = spec.whole("peak", 0, -1);
  if (peak >= spec.size[0]) throw InputError("--peak must be less than the size");
  Matrix<float> list = list_of(spec, random);
  if (peak >= 0) list[peak] = 10;
  for (Index i = 0; i < list.size(); ++i) {
    if (!std::isnan(list[i])) continue;
    throw InputError(spec.files[0].path + " has no largest value: place " +
                     exact_text(i) + " holds NaN");
  }
  const auto& values = question.input("values", std::move(list));
  question.number(values.size());
  const auto& place = question.output("place", spec.list<Index>(1));
  question.check([&]() -> Verdict {
    const auto largest = std::max_element(values.begin(), values.end());
    const Index first = largest == values.end() ? -1 : largest - values.begin();
    const std::string at = exact_text(first);
    if (place[0] != first)
      return Verdict::failure("the place is " + exact_text(place[0]) + ", expected " +
                              at);
    if (first < 0) return {true, 0, "there are no values, so the place is -1"};
    return {true, 0,
            "the largest value, " + exact_text(*largest) + ", is first at " + at};
  });
  question.result(place);
  question.report({values.size()}, traffic(values.bytes()));
}

Operation argmax_operation() {
  const char* summary = "The place of the first largest of N floats.";
  const Flag peak{"peak", "N", "make the value at this place the largest", true};
  return {summary, "N", "VALUES", {1 << 28}, {1 << 18}, pose, {values_flag(), peak}};
}

int argmax::run(int argc, char** argv, Launcher launcher) {
  return stepwise::run(argc, argv, argmax_operation().with(launcher));
}
