// The cases that every copy must pass.
#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

TEST_CASE("a copy is the same matrix") {
  const Matrix<float> values{{1, -2, 3e-40F}, {4, 5e30F, 6}};
  require_equal(result_of<float>({values}), values);
}

TEST_CASE("a whole number that a float would change is refused") {
  CHECK_THAT(refusal({"1,16777217"}), contains("16777217 would be rounded"));
}

TEST_CASE("any length, at any alignment") {
  require_awkward_lengths({"--offset", GENERATE("0", "1,2")});
}

TEST_CASE("random lengths") {
  Random random;
  for (int i = 0; i < 10; ++i) {
    require_verified({"--size", std::to_string(random.uniform(1, 20000))});
  }
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", large_prime});
}
