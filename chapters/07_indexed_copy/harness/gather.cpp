#include "../gather.hpp"

#include "indexed_array.hpp"

using namespace indexed_copy;

static void pose(Question& question, const Case& spec, Random& random) {
  with_type(type_of(spec, 0), [&](auto zero) {
    using T = decltype(zero);
    const auto& source = as<Source>(
        question, question.input("source", array_of<T>(spec, 0, spec.size, random)));
    const IndexList indices(question, spec, random,
                            {source.rows(), source.cols(), "elements of the source"});
    const auto& result =
        as<Destination>(question, question.output("result", indices.one_for_each<T>()));
    question.pass_first();
    question.check([&, indices] {
      return verify_each(result, 20, [&](Index row, Index col) {
        return source[indices.offset(row * result.cols() + col)];
      });
    });
    question.result(result);
    report(question, source, indices, 2.0 * result.size());
  });
}

Operation gather_operation() {
  return indexed_operation(
      "result[i] = source[indices[i]], in the shape of the indices.", "SOURCE,INDICES",
      pose);
}

int indexed_copy::run_gather(int argc, char** argv,
                             const Launchers<Gather>& launchers) {
  return stepwise::run(argc, argv, with_all(gather_operation(), launchers));
}
