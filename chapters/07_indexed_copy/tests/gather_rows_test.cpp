// The cases that every gather of rows must pass.
#include "shared_cases.hpp"

TEST_CASE("rows come in the order of the list, and may repeat") {
  CHECK(text_result({"1,2\n3,4\n16777217,6", "2,0,2"}) ==
        "16777217,6\n1,2\n16777217,6");
  CHECK(text_result({"0.5,1,2\n3,4,5", "1"}) == "3,4,5");
}

TEST_CASE("rows of any length, at any alignment") {
  require_verified({"--size",
                    GENERATE("5x0", "70x3", "70x4", "9x64", "3x1027", "3x1028"),
                    "--offset", GENERATE("0", "1,0,0", "0,0,2")});
}

TEST_CASE("a row that is not there is refused") {
  CHECK_THAT(refusal({"1,2\n3,4", "2"}),
             contains("index 2 at position 0 is outside the 2 rows"));
  CHECK_THAT(refusal({"1,2\n3,4", "0,-1"}), contains("index -1 at position 1"));
}

TEST_CASE("a row longer than the grid is tall", "[.large]") {
  require_verified({"--size", "2x17000001"});
}
