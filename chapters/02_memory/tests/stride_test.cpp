#include "support/step.hpp"

using namespace stepwise::test;

TEST_CASE("every third value, from the first on") {
  CHECK(text_result({"1,2,3,4,5,6,7"}, {"--stride", "3"}) == "1\n4\n7");
  CHECK(text_result({"1,2"}, {"--stride", "1000000000000"}) == "1");
  CHECK_THAT(refusal({"1,2"}, {"--stride", "0"}), contains("--stride"));
}

TEST_CASE("any length and stride") {
  require_awkward_lengths({"--stride", GENERATE("1", "5"), "--offset", "1"});
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", large_prime, "--stride", "3"});
}
