// The cases that every gather must pass.
#include <numeric>

#include "../harness/patterns.hpp"
#include "shared_cases.hpp"

TEST_CASE("the result has the shape of the indices, which may repeat") {
  CHECK(text_result({"0.5,1.5,2.5", "2,0,2"}) == "2.5,0.5,2.5");
  CHECK(text_result({"10\n20\n30", "2,1\n0,0"}) == "30,20\n10,10");
  CHECK(text_result({"10,20,30", ""}).empty());
  CHECK_FALSE(accepts({"10,20,30", "2,0"}, "10,30"));
  require_verified({"--size", "7", "--pattern", "repeated", "--count", "3000"});
}

TEST_CASE("linear indices count along rows, or down columns") {
  CHECK(text_result({"1,2,3\n4,5,6", "0,1,2,5"}) == "1,2,3,6");
  CHECK(text_result({"1,2,3\n4,5,6", "0,1,2,5"}, {"--order", "column"}) == "1,4,2,6");
  require_verified({"--size", "37x101", "--order", "column"});
}

TEST_CASE("values are copied exactly, whatever their type") {
  CHECK(text_result({"16777217,-9223372036854775807", "1,0"}) ==
        "-9223372036854775807,16777217");
  CHECK(text_result({"0.1234567890123,nan,-0.0,1e300", "3,2,1,0"}) ==
        "1e+300,-0,nan,0.1234567890123");
  require_equal(result_of<std::int32_t>({{{16777217, 5}}, {{0}}}), {{16777217}});
}

TEST_CASE("an integer is not rounded for the sake of a fraction beside it") {
  CHECK_THAT(refusal({"0.5\n9007199254740993", "0"}),
             contains(":2: 9007199254740993 would be"));
  CHECK(text_result({"0.5,9007199254740994", "1"}) == "9007199254740994");
}

TEST_CASE("a mask is not taken for a list of indices") {
  const Scratch scratch;
  const std::string header = "{'descr': '|b1', 'fortran_order': False, 'shape': (1,)}";
  const std::string start =
      std::string("\x93NUMPY\1") + '\0' + char(header.size()) + '\0';
  const std::string files = scratch.write("a.csv", "1,2") + "," +
                            scratch.write("b.npy", start + header + '\1');
  CHECK_THAT(refusal({}, {"-i", files}), contains("is a mask"));
}

TEST_CASE("an index out of range is refused") {
  CHECK_THAT(refusal({"1,2,3", "0,-1"}), contains("index -1 at position 1"));
  CHECK_THAT(refusal({"1,2,3", "3"}), contains("index 3 at position 0"));
  CHECK_THAT(refusal({"1,2,3", "4294967296"}), contains("index 4294967296"));
  CHECK_THAT(refusal({"1,2,3", "1.5"}), contains("1.5 is not a whole number"));
  CHECK_THAT(refusal({"", "0"}), contains("outside the 0 elements"));
}

TEST_CASE("the random and the strided pattern visit each element once") {
  const Index size = GENERATE(1, 2, 7, 64, 1000);
  const indexed_copy::Shuffle shuffle(size, 5);
  std::vector<Index> all(size), shuffled, strided;
  std::iota(all.begin(), all.end(), 0);
  for (const Index i : all) {
    shuffled.push_back(shuffle(i));
    strided.push_back(indexed_copy::strided(i, size, 3));
  }
  CHECK(std::is_permutation(all.begin(), all.end(), shuffled.begin()));
  CHECK(std::is_permutation(all.begin(), all.end(), strided.begin()));
  if (size == 7) CHECK(strided == std::vector<Index>{0, 3, 6, 1, 4, 2, 5});
  if (size > 7) CHECK(shuffled != all);
}

TEST_CASE("index 2^31", "[.huge]") {
  require_verified_if_it_fits(
      {"--size", "2147483649", "--stride", "2147483648", "--count", "2"});
}
