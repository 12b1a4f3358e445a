// The cases that every scatter in which the last value wins must pass.
#include "scatter_cases.hpp"

TEST_CASE("the last of equal indices wins") {
  CHECK(text_result({"1,2,3", "2", "0"}) == "1,2,0");
  CHECK(text_result({"0,0,0", "0,1,1,1,2", "11,12,13,14,15"}) == "11,14,15");
  CHECK_FALSE(accepts({"0", "0,0", "1,2"}, "1"));
  require_verified(
      {"--size", GENERATE("1", "100"), "--pattern", "repeated", "--count", "5000"});
}

TEST_CASE("bids from all over the card", "[.large]") {
  require_verified({"--size", "1000", "--pattern", "repeated", "--count", "10000000"});
}
