#include "support/step.hpp"

using namespace stepwise::test;

TEST_CASE("the first of the largest values") {
  CHECK(text_result({"3,7,-2,7"}) == "1");
  CHECK(text_result({"-5,-1,-3"}) == "1");
  CHECK(text_result({"-inf,-inf"}) == "0");
  CHECK(text_result({""}) == "-1");
  CHECK_FALSE(accepts({"3,7,-2,7"}, "3"));
  CHECK_THAT(refusal({"1,nan"}), contains("place 1 holds NaN"));
}

TEST_CASE("no file is misread in silence") {
  CHECK_THAT(refusal({"0\n-5.0\n-2.0"}), contains("--header"));
  CHECK(text_result({"0\n-5.0\n-2.0"}, {"--header", "yes"}) == "1");
  CHECK_THAT(refusal({"16777216,16777217,-1"}), contains("would be rounded"));
  CHECK_THAT(refusal({"1.5e-50\n2.5e-50"}), contains("would become 0"));
}

TEST_CASE("any length, with and without ties") {
  require_awkward_lengths();
  require_awkward_lengths({"--values", "whole", "--offset", "1"});
  require_verified({"--size", "40001", "--peak", GENERATE("0", "16384", "40000")});
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", large_prime});
}

TEST_CASE("a place past 2^31", "[.huge]") {
  require_verified_if_it_fits({"--size", past_int, "--peak", "2147483650"});
}
