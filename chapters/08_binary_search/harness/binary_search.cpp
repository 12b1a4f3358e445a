#include "../binary_search.hpp"

#include "drawing.hpp"
#include "stepwise/element_type.hpp"
#include "stepwise/operation.hpp"

namespace binary_search {
namespace {

using namespace stepwise;

// The host's own order, with NaN last.
template <class Key>
bool below(Key a, Key b) {
  return std::isnan(b) ? !std::isnan(a) : a < b;
}

template <class Key>
class Lookup : public ProblemOf<Index> {
 public:
  Lookup(Launcher<Key> launcher, Matrix<Key> keys, Matrix<Key> queries, Mode mode)
      : launcher_(launcher),
        mode_(mode),
        positions_("positions", zeros_like<Index>(queries)),
        keys_("keys", std::move(keys)),
        queries_("queries", std::move(queries)) {}

  Size size() const override { return {keys_.host().size(), queries_.host().size()}; }
  Work work() const override { return {1e-9 * queries_.host().size(), "Gquery/s"}; }
  std::vector<AnyOperand*> operands() override {
    return {&keys_, &queries_, &positions_};
  }

  std::string details() const override {
    const char* side = mode_ == Mode::left ? "left side" : "right side";
    return formats::type_name<Key>() + "s; " +
           (mode_ == Mode::exact ? "exact matches" : side);
  }

  void launch(Workspace& workspace) override {
    launcher_({keys_.device(), keys_.host().size(), queries_.device(),
               queries_.host().size(), positions_.device(), mode_},
              workspace);
  }

 private:
  const Operand<Index>& result() const override { return positions_; }

  // The two keys around a claimed position prove it right, which spares a search.
  Index position_of(Key query, Index claimed) const {
    const Matrix<Key>& keys = keys_.host();
    const Index n = keys.size();
    const auto passed = [&](Key key) {
      return mode_ == Mode::right ? !below(query, key) : below(key, query);
    };
    const bool proven = claimed >= 0 && claimed <= n &&
                        (claimed == 0 || passed(keys[claimed - 1])) &&
                        (claimed == n || !passed(keys[claimed]));
    const Index count =
        proven ? claimed
               : std::partition_point(keys.begin(), keys.end(), passed) - keys.begin();
    const bool absent = count == n || below(query, keys[count]);
    return mode_ == Mode::exact && absent ? -1 : count;
  }

  Verdict judge(const Matrix<Index>& got) const override {
    const auto compare_range = [&](Index first, Index last, Comparison& tally) {
      for (Index i = first; i < last; ++i) {
        tally.add(i / got.cols(), i % got.cols(), got[i],
                  position_of(queries_.host()[i], got[i]), 0);
      }
    };
    return compare_ranges(got.size(), 50, compare_range).verdict();
  }

  Launcher<Key> launcher_;
  Mode mode_;
  Output<Index> positions_;
  Input<Key> keys_, queries_;
};

Mode mode_of(const Flags& flags) {
  const bool right = flags.text("side", "left") == "right";
  if (!flags.has("exact")) return right ? Mode::right : Mode::left;
  if (right)
    throw InputError(
        "--exact gives the first match, so it cannot go with --side right");
  return Mode::exact;
}

std::unique_ptr<Problem> draw(Launcher<std::int64_t> launcher, const Size& size,
                              Random& random, const Flags& flags) {
  const Mode mode = mode_of(flags);
  require_device_memory(8.0 * size.front() + 16.0 * size.back());
  Numbers keys = draw_keys(size.front(), flags.text("keys", "") == "clustered", random);
  Numbers queries = draw_queries(size.back(), keys, flags.text("queries", ""), random);
  return std::make_unique<Lookup<std::int64_t>>(launcher, std::move(keys),
                                                std::move(queries), mode);
}

template <class Key>
std::unique_ptr<Problem> load(Launcher<Key> launcher, const Files& files, Mode mode) {
  Matrix<Key> keys = read_exactly<Key>(files[0]);
  if (!keys.is_list()) {
    throw InputError(files[0].path + " is " + keys.shape() +
                     ", but the keys must be one row or one column");
  }
  const Index i =
      std::is_sorted_until(keys.begin(), keys.end(), below<Key>) - keys.begin();
  if (i < keys.size()) {
    throw InputError(files[0].path + ": the keys are not sorted: " +
                     exact_text(keys[i]) + " at position " + exact_text(i) +
                     " (from 0) comes after " + exact_text(keys[i - 1]));
  }
  return std::make_unique<Lookup<Key>>(launcher, std::move(keys),
                                       read_exactly<Key>(files[1]), mode);
}

}  // namespace

int run(int argc, char** argv, Launcher<std::int64_t> integers, Launcher<double> reals,
        const Size& gpu_size) {
  Operation search;
  search.summary =
      "The position of each query among sorted keys, as numpy.searchsorted.";
  search.size_form = "KEYSxQUERIES";
  search.inputs = "KEYS,QUERIES";
  search.gpu_size = gpu_size;
  search.cpu_size = {1 << 15, 1 << 12};
  search.flags = {
      {"side", "left|right", "before (default) or after the keys that equal a query"},
      {"exact", "", "the position of the first equal key, or -1"},
      {"keys", "even|clustered",
       "of drawn keys (default even); files are given with -i", true},
      {"queries", "random|sorted|equal|near",
       "of drawn queries (default random); near: at or beside keys", true}};
  search.draw = [=](const Size& size, Random& random, const Flags& flags) {
    return draw(integers, size, random, flags);
  };
  search.load = [=](const Files& files, const Flags& flags) {
    const ElementType type =
        common_type(element_type_of(files[0]), element_type_of(files[1]));
    return is_integer(type) ? load(integers, files, mode_of(flags))
                            : load(reals, files, mode_of(flags));
  };
  return stepwise::run(argc, argv, search);
}

}  // namespace binary_search
