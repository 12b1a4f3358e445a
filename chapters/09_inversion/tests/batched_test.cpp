#include "shared_cases.hpp"

using namespace inversion::cases;

TEST_CASE("orders on both sides of each team's size, in ragged batches") {
  require_verified({"--size",
                    GENERATE("1x70", "2x1", "3x0", "4x33", "5x17", "8x3", "9x9", "16x3",
                             "17x1", "32x2"),
                    "--offset", "1"});
}

TEST_CASE("zero and tiny pivots are avoided") {
  zero_pivots();
  tiny_pivots();
}

TEST_CASE("bad scaling is neither refused nor warned of") { bad_scaling(); }

TEST_CASE("an ill-conditioned matrix gets a warning") {
  ill_conditioning();
  require_verified({"--size", "11x2", "--matrix", "hilbert"});
}

TEST_CASE("singular, oblong and non-finite matrices are refused") { refusals(); }

TEST_CASE("a file holds matrices one below the other, each with its own scale") {
  require_inverse({{2, 0}, {0, 4}, {0, 1e-30}, {1, 0}, {1, 1}, {0, 1}},
                  {{0.5, 0}, {0, 0.25}, {0, 1}, {1e30, 0}, {1, -1}, {0, 1}});
}

TEST_CASE("each matrix has its own status, which names its first zero pivot") {
  CHECK_THAT(
      refusal({"1,0\n0,1\n1,2\n2,4\n0,1\n1,0\n0,0\n0,0"}),
      contains("matrix 1 of") && contains("status for it is 2") && contains("1 more"));
  CHECK_THAT(refusal({"1,0\n0,1\n0,0\n0,5"}), contains("status for it is 1"));
}

TEST_CASE("an order above 32 is refused") {
  const Outcome outcome = run_once(step(), {"--size", "33x2"});
  CHECK(outcome.status == status::bad_input);
  CHECK_THAT(outcome.errors, contains("from 1 to 32"));
}

TEST_CASE("every order", "[.large]") {
  for (int n = 1; n <= 32; ++n)
    require_verified({"--size", std::to_string(n) + "x1001"});
}

TEST_CASE("more blocks than a grid is tall", "[.large]") {
  require_verified({"--size", "3x2200000"});
}
