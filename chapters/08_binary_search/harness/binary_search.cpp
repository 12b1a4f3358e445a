#include "../binary_search.hpp"

#include "stepwise/element_type.hpp"
#include "stepwise/operation.hpp"

using namespace stepwise;

namespace {

using Numbers = Matrix<std::int64_t>;

// Drawn keys and queries lie on a lattice, so that many queries equal a key, and its
// points are far enough apart that 32 bits do not hold them.
constexpr std::int64_t lattice_start = -(std::int64_t{1} << 40);
constexpr std::int64_t lattice_step = (1 << 24) + 1;

// Each key is a random gap beyond the one before, and a gap may be zero. Clustered keys
// lie in 16 dense clumps, with nearly all the range empty between them.
void draw_keys(Numbers& keys, bool clustered, Random& random) {
  const Index count = keys.size(), clump = divide_up(count, 16);
  std::int64_t point = 1;
  for (Index i = 0; i < count; ++i) {
    point += random.uniform(0, clustered ? 1 : 4);
    if (clustered && i % clump == 0) point += random.uniform<Index>(0, Index{1} << 33);
    keys[i] = lattice_start + point * lattice_step;
  }
}

// Each is a random key, or the point of the lattice just below or above it.
void draw_near(Numbers& queries, const Numbers& keys, Random& random) {
  randomize<std::int64_t>(queries, random, 0, 3 * keys.size() - 1);
  parallel_for(queries.size(), 20, [&](Index i) {
    queries[i] = keys[queries[i] / 3] + (queries[i] % 3 - 1) * lattice_step;
  });
}

// From below the first key to above the last: random, sorted, all equal, or near keys.
void draw_queries(Numbers& queries, const Numbers& keys, const std::string& pattern,
                  Random& random) {
  if (pattern == "near" && keys.size() > 0) return draw_near(queries, keys, random);
  const std::int64_t last = keys.size() > 0 ? keys[keys.size() - 1] : lattice_start;
  const Index points = (last - lattice_start) / lattice_step + 2;
  const Index count = queries.size();
  randomize<std::int64_t>(queries, random, 0, points - 1);
  const bool sorted = pattern == "sorted", equal = pattern == "equal";
  const std::int64_t common = count > 0 ? queries[0] : 0;
  parallel_for(count, 10, [&](Index i) {
    std::int64_t point = equal ? common : queries[i];
    // The i-th of `count` equal shares of the range.
    if (sorted) point = static_cast<Index>((__int128_t{i} * points + point) / count);
    queries[i] = lattice_start + point * lattice_step;
  });
}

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
    if (whole) return call_on_files<std::int64_t>(question, spec, mode);
    return call_on_files<double>(question, spec, mode);
  }
  Numbers keys = spec.list<Index>(spec.size.front()),
          queries = spec.list<Index>(spec.size.back());
  draw_keys(keys, spec.text("keys", "") == "clustered", random);
  draw_queries(queries, keys, spec.text("queries", ""), random);
  call(question, std::move(keys), std::move(queries), mode);
}

}  // namespace

Operation binary_search_operation() {
  const char* summary =
      "The position of each query among sorted keys, as numpy.searchsorted.";
  const std::vector<Flag> flags{
      {"side", "left|right", "before (default) or after the keys that equal a query"},
      {"exact", "", "the position of the first equal key, or -1"},
      {"keys", "even|clustered",
       "of drawn keys (default even); files are given with -i", true},
      {"queries", "random|sorted|equal|near",
       "of drawn queries (default random); near: at or beside keys", true}};
  const Size gpu_size{1 << 26, 1 << 26}, cpu_size{1 << 15, 1 << 12};
  return {summary, "KEYSxQUERIES", "KEYS,QUERIES", gpu_size, cpu_size, pose, flags};
}

int binary_search::run(int argc, char** argv, Launcher<std::int64_t> integers,
                       Launcher<double> reals, const Size& gpu_size) {
  Operation search = binary_search_operation().with(integers).with(reals);
  search.gpu_size = gpu_size;
  return stepwise::run(argc, argv, search);
}
