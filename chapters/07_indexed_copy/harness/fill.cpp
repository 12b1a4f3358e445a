#include "../fill.hpp"

#include "stepwise/io/number.hpp"
#include "update.hpp"

using namespace indexed_copy;

namespace {

template <class T>
T value_of(const Case& spec) try {
  return formats::parse_number<T>(spec.text("value", "0"));
} catch (const InputError& error) {
  throw InputError(std::string("--value: ") + error.what());
}

void pose(Question& question, const Case& spec, Random& random) {
  // The destination's own type, unless it holds integers and the value is not one.
  ElementType type = type_of(spec, 0);
  if (is_integer(type) && std::fmod(value_of<double>(spec), 1) != 0)
    type = ElementType::float64;
  with_type(type, [&](auto zero) {
    using T = decltype(zero);
    const Update<T> update =
        update_of(question, spec, random, array_of<T>(spec, 0, spec.size, random),
                  Repeats::allowed);
    const T value = value_of<T>(spec);
    question.number(value);
    question.check(
        [=] { return update.judge_assignments([&](Index) { return value; }); });
    report(question, update.before, update.indices, update.indices.count());
  });
}

}  // namespace

Operation fill_operation() {
  Operation fill =
      indexed_operation("destination[indices[i]] = value. Indices may repeat.",
                        "DESTINATION,INDICES", pose);
  fill.flags.push_back({"value", "V", "what to write (default 0)"});
  return fill;
}

int indexed_copy::run_fill(int argc, char** argv, const Launchers<Fill>& launchers) {
  return stepwise::run(argc, argv, with_all(fill_operation(), launchers));
}
