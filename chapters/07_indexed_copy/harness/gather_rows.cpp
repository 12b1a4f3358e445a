#include "../gather_rows.hpp"

#include "indexed_array.hpp"

using namespace indexed_copy;

static void pose(Question& question, const Case& spec, Random& random) {
  with_type(type_of(spec, 0), [&](auto zero) {
    using T = decltype(zero);
    const auto& source = as<Source>(
        question, question.input("source", array_of<T>(spec, 0, spec.size, random)));
    const IndexList rows(question, spec, random,
                         {source.rows(), 1, "rows of the source"});
    Matrix<T> blank = source.is_vector() ? spec.list<T>(rows.count())
                                         : spec.matrix<T>(rows.count(), source.cols());
    const auto& result =
        as<Destination>(question, question.output("result", std::move(blank)));
    question.pass_first();
    question.number(source.cols());
    question.check([&, rows] {
      return verify_each(result, 4, [&](Index row, Index col) {
        return source(rows.offset(row), col);
      });
    });
    question.result(result);
    report(question, source, rows, 2.0 * result.size());
  });
}

Operation gather_rows_operation() {
  Operation gather = indexed_operation(
      "Row i of the result is row indices[i] of the source.", "SOURCE,INDICES", pose);
  gather.gpu_size = {1 << 20, 64};
  gather.cpu_size = {1 << 12, 64};
  gather.flags.pop_back();  // the number of a row has no --order
  return gather;
}

int indexed_copy::run_gather_rows(int argc, char** argv,
                                  const Launchers<GatherRows>& launchers) {
  return stepwise::run(argc, argv, with_all(gather_rows_operation(), launchers));
}
