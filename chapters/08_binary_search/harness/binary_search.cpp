#include "../binary_search.hpp"

#include "drawing.hpp"
#include "stepwise/element_type.hpp"
#include "stepwise/operation.hpp"

using namespace stepwise;

namespace {

// The host's own order, with NaN last.
template <class Key>
bool below(Key a, Key b) {
  return std::isnan(b) ? !std::isnan(a) : a < b;
}

// The two keys around a claimed position prove it right, which spares a search.
template <class Key>
Index position_of(Key query, Index claimed, const Matrix<Key>& keys, Mode mode) {
  const Index n = keys.size();
  const auto passed = [&](Key key) {
    return mode == Mode::right ? !below(query, key) : below(key, query);
  };
  const bool proven = claimed >= 0 && claimed <= n &&
                      (claimed == 0 || passed(keys[claimed - 1])) &&
                      (claimed == n || !passed(keys[claimed]));
  const Index count =
      proven ? claimed
             : std::partition_point(keys.begin(), keys.end(), passed) - keys.begin();
  const bool absent = count == n || below(query, keys[count]);
  return mode == Mode::exact && absent ? -1 : count;
}

template <class Key>
void call(Question& question, Matrix<Key> sorted, Matrix<Key> sought, Mode mode) {
  const auto& keys = question.input("keys", std::move(sorted));
  const auto& queries = question.input("queries", std::move(sought));
  const auto& positions = question.output("positions", zeros_like<Index>(queries));
  question.bundle([&, mode](const Key* among, const Key* each, Index* found) {
    return Search<Key>{among, keys.size(), each, queries.size(), found, mode};
  });
  question.check([&, mode] {
    return verify_each(positions, 50, [&](Index row, Index col) {
      return position_of(queries(row, col), positions(row, col), keys, mode);
    });
  });
  question.result(positions);
  const char* side = mode == Mode::left ? "left side" : "right side";
  question.report(
      {keys.size(), queries.size()}, {1e-9 * queries.size(), "Gquery/s"},
      type_name<Key>() + "s; " + (mode == Mode::exact ? "exact matches" : side));
}

template <class Key>
void call_on_files(Question& question, const Case& spec, Mode mode) {
  const std::string& path = spec.files[0].path;
  Matrix<Key> keys = read_exactly<Key>(spec.files[0]);
  if (!keys.is_list()) {
    throw InputError(path + " is " + keys.shape() +
                     ", but the keys must be one row or one column");
  }
  const Index i =
      std::is_sorted_until(keys.begin(), keys.end(), below<Key>) - keys.begin();
  if (i < keys.size()) {
    throw InputError(path + ": the keys are not sorted: " + exact_text(keys[i]) +
                     " at position " + exact_text(i) + " (from 0) comes after " +
                     exact_text(keys[i - 1]));
  }
  call(question, std::move(keys), read_exactly<Key>(spec.files[1]), mode);
}

void pose(Question& question, const Case& spec, Random& random) {
  Mode mode = spec.text("side", "left") == "right" ? Mode::right : Mode::left;
  if (spec.has("exact") && std::exchange(mode, Mode::exact) == Mode::right) {
    throw InputError(
        "--exact gives the first match, so it cannot go with --side right");
  }
  if (!spec.files.empty()) {
    const bool whole = is_integer(element_type_of(spec.files[0])) &&
                       is_integer(element_type_of(spec.files[1]));
    return (whole ? call_on_files<std::int64_t> : call_on_files<double>)(question, spec,
                                                                         mode);
  }
  using namespace binary_search;
  Numbers keys = spec.list<Index>(spec.size.front()),
          queries = spec.list<Index>(spec.size.back());
  keys = draw_keys(std::move(keys), spec.text("keys", "") == "clustered", random);
  queries = draw_queries(std::move(queries), keys, spec.text("queries", ""), random);
  call(question, std::move(keys), std::move(queries), mode);
}

}  // namespace

Operation binary_search_operation() {
  const char* summary =
      "The position of each query among sorted keys, as numpy.searchsorted.";
  Operation search{
      summary, "KEYSxQUERIES", "KEYS,QUERIES", {1 << 26, 1 << 26}, {1 << 15, 1 << 12},
      pose};
  search.flags = {
      {"side", "left|right", "before (default) or after the keys that equal a query"},
      {"exact", "", "the position of the first equal key, or -1"},
      {"keys", "even|clustered",
       "of drawn keys (default even); files are given with -i", true},
      {"queries", "random|sorted|equal|near",
       "of drawn queries (default random); near: at or beside keys", true}};
  return search;
}

int binary_search::run(int argc, char** argv, Launcher<std::int64_t> integers,
                       Launcher<double> reals, const Size& gpu_size) {
  Operation search = binary_search_operation().with(integers).with(reals);
  search.gpu_size = gpu_size;
  return stepwise::run(argc, argv, search);
}
