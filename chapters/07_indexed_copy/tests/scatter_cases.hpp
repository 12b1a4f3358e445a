// The cases that hold for the three scatters. Where the destination starts as zeros,
// assigning and adding agree.
#pragma once

#include "shared_cases.hpp"

TEST_CASE("the list and the values may be written across or down") {
  CHECK(text_result({"0,0,7", "1\n0", "0.5,4"}) == "4,0.5,7");
  CHECK(text_result({"1,2,3", "", ""}) == "1,2,3");
}

TEST_CASE("linear indices count along rows, or down columns") {
  CHECK(text_result({"0,0,0\n0,0,0", "1,2", "8,9"}) == "0,8,9\n0,0,0");
  CHECK(text_result({"0,0,0\n0,0,0", "1,2", "8,9"}, {"--order", "column"}) ==
        "0,9,0\n8,0,0");
  require_verified({"--size", "137x101", "--order", "column"});
}

TEST_CASE("integers stay exact") {
  CHECK(text_result({"0,0", "1,0", "16777217,4611686018427387905"}) ==
        "4611686018427387905,16777217");
  require_equal(result_of<std::int32_t>({{{0, 5}}, {{0}}, {{-16777217}}}),
                {{-16777217, 5}});
  CHECK_THAT(refusal({"0.5", "0", "4611686018427387905"}),
             contains("would be rounded"));
}

TEST_CASE("an index out of range is refused") {
  CHECK_THAT(refusal({"1,2,3", "0,-1", "5,5"}), contains("index -1 at position 1"));
  CHECK_THAT(refusal({"1,2,3", "3", "5"}), contains("index 3 at position 0"));
}

TEST_CASE("each index needs one value") {
  CHECK_THAT(refusal({"1,2,3", "0,1", "5"}), contains("indexed_copy_fill"));
  CHECK_THAT(refusal({"1,2,3,4", "0,1\n2,3", "5,6,7,8"}), contains("is 2x2"));
}

TEST_CASE("the judge rejects an unchanged destination, and a stray write") {
  CHECK(accepts({"1,0,3", "1", "7"}, "1\n7\n3"));
  CHECK_FALSE(accepts({"1,0,3", "1", "7"}, "1,0,3"));
  CHECK_FALSE(accepts({"1,0,3", "1", "7"}, "1,7,7"));
}

TEST_CASE("the workspace is at most three times the input") {
  CHECK(workspace_for({"--size", "20000", "--count", "5000"}) <= 3 * (80000 + 40000));
  CHECK(workspace_for({"--size", "20000", "--count", "1"}) <= 3 * (80000 + 8));
}

TEST_CASE("each timed call starts from the same destination") {
  require_verified({"--size", "100", "--repeat", "3"});
}
