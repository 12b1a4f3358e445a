#include "support/step.hpp"

using namespace stepwise::test;

TEST_CASE("a file has a particle in each row, whatever the layout") {
  CHECK(text_result({"1,2,3,4,5,6,7,8\n0,0,0,-1.5,0,0,2,0"}) == "28\n-3");
  CHECK_THAT(refusal({"1,2,3"}), contains("8 columns"));
}

TEST_CASE("any number of particles") { require_awkward_lengths({"--offset", "1"}); }

TEST_CASE("a large prime number", "[.large]") {
  require_verified({"--size", "10000019"});
}
