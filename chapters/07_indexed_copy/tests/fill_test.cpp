// The cases that every fill must pass.
#include "shared_cases.hpp"

TEST_CASE("one value goes to every index, repeated or not") {
  CHECK(text_result({"1,2,3", "0,2"}, {"--value", "0"}) == "0,2,0");
  CHECK(text_result({"1,2,3", "2,2,2"}, {"--value", "-4"}) == "1,2,-4");
  require_verified({"--size", "50", "--pattern", "repeated", "--count", "600"});
}

TEST_CASE("linear indices count along rows, or down columns") {
  CHECK(text_result({"1,2\n3,4", "1"}, {"--order", "column"}) == "1,2\n0,4");
  CHECK(text_result({"1,2\n3,4", "1"}, {"--order", "row"}) == "1,0\n3,4");
}

TEST_CASE("the value is never rounded to an integer, nor an integer rounded") {
  CHECK(text_result({"1,2", "0"}, {"--value", "4611686018427387905"}) ==
        "4611686018427387905,2");
  CHECK(text_result({"1,2", "0"}, {"--value", "0.5"}) == "0.5,2");
  CHECK(text_result({"1,2", "1"}, {"--value", "inf"}) == "1,inf");
  CHECK_THAT(refusal({"1,2", "0"}, {"--value", "1e30"}), contains("does not fit"));
  CHECK_THAT(refusal({"1,2", "0"}, {"--value", "one"}), contains("--value: 'one'"));
}

TEST_CASE("an index out of range is refused") {
  CHECK_THAT(refusal({"1,2,3", "0,-1"}), contains("index -1 at position 1"));
  CHECK_THAT(refusal({"1,2,3", "3"}), contains("index 3 at position 0"));
}
