// The cases that every step of this chapter must pass.
#include <algorithm>

#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

namespace {

const Arguments right{"--side", "right"};
const Arguments exact{"--exact"};

Arguments with(Arguments arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

// A step whose work is keys times queries says so by its default size.
Index affordable(Index queries) {
  return step().gpu_size.back() < (1 << 20) ? std::min<Index>(queries / 1000, 1000)
                                            : queries;
}

// Too many to be cached, whatever the card.
Index many() { return device().l2_bytes / 24 + 7; }

std::string size_of(Index keys, Index queries) {
  return size_text({keys, affordable(queries)});
}

// Doubles in long runs of equal values, with NaN at the end, looked up in themselves.
void require_runs_found(Index count, Index run, Index asked) {
  Matrix<double> keys(count, 1), queries(asked, 1), firsts(asked, 1);
  for (Index i = 0; i < count; ++i) {
    const Index number = i / run;
    keys[i] = number < (count - 1) / run ? 0.5 * number : std::nan("");
  }
  for (Index i = 0; i < queries.size(); ++i) {
    const Index chosen = count - 1 - i * 7919 % count;
    queries[i] = keys[chosen];
    firsts[i] = static_cast<double>(chosen - chosen % run);
  }
  require_equal(result_of<double>({keys, queries}, exact), firsts);
}

}  // namespace

TEST_CASE("each query has its own answer, in the shape of the queries") {
  CHECK(text_result({"10,20", "10,20,5"}) == "0,1,0");
  CHECK(text_result({"10,20", "10,20,5"}, exact) == "0,1,-1");
  CHECK(text_result({"10\n20", "25,15\n5,20"}) == "2,1\n0,1");
}

TEST_CASE("keys keep all their 64 bits") {
  CHECK(text_result({"0", "4294967296"}, exact) == "-1");
  CHECK(text_result({"1,2147483648", "1"}, exact) == "0");
  CHECK(text_result(
            {"4611686018427387904,4611686018427387905", "4611686018427387905"}) == "1");
}

TEST_CASE("padding is never found, but the largest key is") {
  const std::string extremes = "2147483647,9223372036854775807,-9223372036854775808";
  CHECK(text_result({"1", extremes}, exact) == "-1,-1,-1");
  CHECK(text_result({"1", extremes}, right) == "1,1,0");
  CHECK(text_result({"-9223372036854775808,9223372036854775807", extremes}, exact) ==
        "-1,1,0");
}

TEST_CASE("the side decides among equal keys") {
  CHECK(text_result({"5,5", "5"}, {"--side", "left"}) == "0");
  CHECK(text_result({"5,5", "5"}, right) == "2");
  CHECK(text_result({"5,5", "5"}, exact) == "0");
}

TEST_CASE("no keys, and no queries") {
  CHECK(text_result({"", "1,2"}) == "0,0");
  CHECK(text_result({"", "1,2"}, exact) == "-1,-1");
  CHECK(text_result({"1,2", ""}).empty());
}

TEST_CASE("floating-point keys are ordered as in NumPy") {
  CHECK(text_result({"1,2,nan", "nan"}) == "2");
  CHECK(text_result({"1,2,nan", "nan"}, right) == "3");
  CHECK(text_result({"-inf,-0.0,0.0,inf", "0,-0.0,inf,nan"}) == "1,1,3,4");
  CHECK(text_result({"1,2,3", "2.5"}) == "2");
  require_runs_found(300, 7, 40);
}

TEST_CASE("the judge rejects a position that is one out, or the wrong match") {
  CHECK(accepts({"5,5,7", "5,6"}, "0,2"));
  CHECK(accepts({"5,5,7", ""}, ""));
  for (const char* wrong : {"-1", "1", "2", "4"})
    CHECK_FALSE(accepts({"5,5,7", "5"}, wrong));
  for (const char* wrong : {"1,-1", "0,2", "-1,-1"}) {
    CHECK_FALSE(accepts({"5,5,7", "5,6"}, wrong, exact));
  }
}

TEST_CASE("the workspace is at most three times the input, plus a constant") {
  CHECK(workspace_for({"--size", "3x3000"}) <= 3 * 8 * 3003 + 2048);
}

TEST_CASE("bad input is refused") {
  CHECK_THAT(refusal({"1,3,2,1", "2"}), contains("2 at position 2"));
  CHECK_THAT(refusal({"nan,1", "2"}), contains("not sorted"));
  CHECK_THAT(refusal({"1,2\n3,4", "2"}), contains("one row or one column"));
  CHECK_THAT(refusal({"4611686018427387905", "0.5"}), contains("would be rounded"));
  CHECK_THAT(refusal({"1", "1"}, with(exact, right)),
             contains("cannot go with --side right"));
  CHECK_THAT(refusal({"1", "1"}, {"--side", "up"}), contains("takes left|right"));
}

TEST_CASE("awkward sizes, at any alignment") {
  require_verified({"--size",
                    GENERATE("1x33", "17x1025", "4096x300", "4097x300", "8193x600"),
                    "--offset", "1"});
}

TEST_CASE("clustered keys, and queries that are sorted or all equal") {
  require_verified({"--size", "9001x600", "--keys", "clustered", "--side", "right"});
  require_verified({"--size", "9001x600", "--queries", "sorted", "--exact"});
  require_verified({"--size", "100x8200", "--queries", "equal"});
}

TEST_CASE("many queries in order, which the adaptive step does not move") {
  const Arguments sorted{"--size", size_of(20001, 20001), "--queries", "sorted"};
  const double bytes = workspace_for(with(sorted, GENERATE(right, exact)));
  if (step_name() == "binary_search_adaptive") CHECK(bytes < 100);
}

TEST_CASE("over a million keys, and all the groups that they need") {
  require_verified(
      {"--size", size_of(1048577, 32769), "--keys", "clustered", "--queries", "near"});
}

TEST_CASE("far more keys than queries") { require_verified({"--size", "100003x5"}); }

TEST_CASE("keys that the cache holds, and more", "[.large]") {
  const std::string size = size_of(GENERATE(false, true) ? 2 * many() : 30007, many());
  const Arguments flags =
      GENERATE(Arguments{}, right, exact, Arguments{"--keys", "clustered"},
               Arguments{"--keys", "clustered", "--queries", "near"},
               Arguments{"--queries", "equal"}, Arguments{"--queries", "sorted"});
  require_verified(with({"--size", size, "--offset", "1"}, flags));
}

TEST_CASE("many doubles", "[.large]") {
  require_runs_found(2 * many(), 100003, affordable(many()));
}

TEST_CASE("positions past 2^31", "[.huge]") {
  require_verified_if_it_fits(
      {"--size", size_of(2200000000, 70000000), "--queries", "sorted"});
}
