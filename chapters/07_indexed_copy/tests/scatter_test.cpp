// The cases that every scatter of unique indices must pass.
#include "../scatter.hpp"

#include "scatter_cases.hpp"

namespace {

// Reverses `count` values into the start of a longer destination.
template <class T>
void require_reversal(Index size, Index count) {
  Matrix<T> indices(count, 1), values(count, 1), expected(size, 1, T{7});
  for (Index i = 0; i < count; ++i) {
    indices[i] = static_cast<T>(count - 1 - i);
    expected[count - 1 - i] = values[i] = static_cast<T>(-i);
  }
  require_equal(result_of<T>({Matrix<T>(size, 1, T{7}), indices, values}), expected);
}

}  // namespace

// The driver also checks that the values come back unchanged.
TEST_CASE("the destination changes, and not the values") {
  CHECK(text_result({"1,2,3", "2", "0"}) == "1,2,0");
}

TEST_CASE("destination and values the other way round do not compile") {
  using Launcher = indexed_copy::Scatter<int, int>;
  using To = Destination<int>;
  using From = Source<int>;
  STATIC_REQUIRE(std::is_invocable_v<Launcher, To, Indices<int>, From, Workspace&>);
  STATIC_REQUIRE_FALSE(
      std::is_invocable_v<Launcher, From, Indices<int>, To, Workspace&>);
  STATIC_REQUIRE_FALSE(
      std::is_invocable_v<Launcher, int*, Indices<int>, int*, Workspace&>);
}

TEST_CASE("repeated indices are refused, with the steps that take them") {
  const std::string message = refusal({"0,0,0", "0,1,1,1,2", "11,12,13,14,15"});
  CHECK_THAT(message, contains("index 1 at position 2 repeats that at position 1"));
  CHECK_THAT(message, contains("indexed_copy_scatter_last"));
  CHECK_THAT(message, contains("indexed_copy_scatter_add"));
  CHECK_THAT(refusal({}, {"--size", "9", "--pattern", "repeated"}),
             contains("scatter_last"));
}

TEST_CASE("many windows: full, partly full and empty") {
  require_verified({"--size", "40009", "--count", GENERATE("40009", "20000")});
  require_reversal<std::int64_t>(20011, 9000);
  require_verified({"--size", "40009", "--stride", GENERATE("4", "5")});
}

TEST_CASE("large arrays of each type and pattern", "[.large]") {
  require_reversal<std::int32_t>(9000001, 5000000);
  require_reversal<double>(9000001, 5000000);
  require_verified({"--size", "9000001", "--pattern", "sequential"});
  require_verified({"--size", "3001x3002", "--order", "column", "--count", "4000000"});
}

TEST_CASE("as many bins as a block can deal to", "[.huge]") {
  require_verified_if_it_fits({"--size", "540000007", "--count", "140000000"});
}

TEST_CASE("index 2^31", "[.huge]") {
  require_verified_if_it_fits(
      {"--size", "2147483649", "--stride", "2147483648", "--count", "2"});
}
