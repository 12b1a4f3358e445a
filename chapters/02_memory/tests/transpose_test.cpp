// The cases that every transpose must pass.
#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

TEST_CASE("rows become columns") {
  require_equal(result_of<float>({{{1, 2, 3}, {4, 5, 6}}}),
                Matrix<float>{{1, 4}, {2, 5}, {3, 6}});
}

TEST_CASE("a whole number that a float would change is refused") {
  CHECK_THAT(refusal({"1,16777217"}), contains("16777217 would be rounded"));
}

TEST_CASE("any shape, at any alignment") {
  require_verified({"--size", GENERATE("0", "0x3", "3x0", "1", "31x33", "1x1025"),
                    "--offset", GENERATE("0", "1,2")});
}

TEST_CASE("random shapes") {
  Random random;
  for (int i = 0; i < 10; ++i) {
    const Size size{random.uniform(1, 200), random.uniform(1, 200)};
    require_verified({"--size", size_text(size)});
  }
}

TEST_CASE("rows and columns of awkward lengths") {
  const std::string n = GENERATE("31", "33", "1023", "1025");
  require_verified({"--size", n + "x3"});
  require_verified({"--size", "65x" + n});
}

TEST_CASE("a prime order", "[.large]") { require_verified({"--size", "10007"}); }

TEST_CASE("more than 2^31 elements", "[.huge]") {
  require_verified_if_it_fits({"--size", "46349"});
}

TEST_CASE("more than 65535 tiles in one dimension", "[.large]") {
  require_verified({"--size", GENERATE("8400001x3", "3x8400001")});
}
