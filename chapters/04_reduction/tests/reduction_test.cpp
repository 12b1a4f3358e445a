#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

TEST_CASE("small sums are exact") {
  CHECK(text_result({"3,1,4,1,5,9,2,6"}) == "31");
  CHECK(text_result({""}) == "0");
  CHECK(text_result({"1,inf,2"}) == "inf");
  CHECK_THAT(text_result({"inf,1,-inf"}), contains("nan"));
  CHECK_FALSE(accepts({"1000000,1"}, "1000000"));
  CHECK_FALSE(accepts({"0.5,0.02"}, "0.5"));
}

TEST_CASE("equal terms, which all round alike, and a file from a plain loop") {
  std::string tenths;
  for (int i = 0; i < 10000; ++i) tenths += "0.1\n";
  CHECK(accepts({tenths}, "999.90289"));
  CHECK_FALSE(accepts({tenths}, "999.8"));
  // A GPU's atomic addition takes these for zero.
  CHECK(run_on_text(Scratch(), {"1e-40,1e-40"}, {}).status == status::verified);
}

TEST_CASE("a table, or a sum that may overflow, is refused") {
  CHECK_THAT(refusal({"1,2\n3,4"}), contains("one row or one column"));
  CHECK_THAT(refusal({"1,5\n2,25\n3,75"}), contains("decimal commas"));
  CHECK_THAT(refusal({"3e38,-3e38,3e38"}), contains("overflow"));
}

TEST_CASE("any length, at any alignment") {
  require_awkward_lengths();
  require_awkward_lengths({"--values", "whole", "--offset", "1"});
  require_verified({"--size", "70001", "--values", "positive"});
}

TEST_CASE("long sums are accurate, unless added one by one", "[.large]") {
  require_verified({"--size", "1000003"});
  const Arguments positive{"--size", large_prime, "--values", "positive"};
  if (step_name() == "reduction_atomic") {
    CHECK_THAT(run_once(step(), positive).errors, contains("the sum is 16777216;"));
  } else {
    require_verified(positive);
  }
  require_verified({"--size", large_prime, "--values", "whole"});
}

TEST_CASE("past 2^31 elements", "[.huge]") {
  if (declared_too_slow(past_int)) return;
  require_verified_if_it_fits({"--size", past_int, "--values", "whole"});
}
