#include "support/step.hpp"

using namespace stepwise::test;

TEST_CASE("the positive values, in their order") {
  CHECK(text_result({"3,-1,4,0,nan,9,inf,-6"}) == "3\n4\n9\ninf");
  CHECK(text_result({"-1,0"}).empty());
  CHECK_FALSE(accepts({"3,-1,4"}, "4,3"));
}

TEST_CASE("any length, at any alignment") {
  require_awkward_lengths();
  require_awkward_lengths({"--values", "positive", "--offset", "1"});
  require_verified({"--size", "40009"});
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", large_prime});
}

TEST_CASE("places past 2^31", "[.huge]") {
  require_verified_if_it_fits({"--size", past_int, "--values", "positive"});
}
