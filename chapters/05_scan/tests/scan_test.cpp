#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

TEST_CASE("each sum includes its own term") {
  CHECK(text_result({"3,1,4,1,5,9,2,6"}) == "3,4,8,9,14,23,25,31");
  CHECK_FALSE(accepts({"3,1,4"}, "0,3,4"));
  CHECK_THAT(refusal({"1,2\n3,4"}), contains("one row or one column"));
}

TEST_CASE("a file may hold the drift of a plain loop") {
  std::string tenths, sums;
  float sum = 0;
  for (int i = 0; i < 10000; ++i) {
    tenths += "0.1\n";
    sums += exact_text(sum += 0.1F) + "\n";
  }
  CHECK(accepts({tenths}, sums));
}

TEST_CASE("a later term, however large, does not touch an earlier sum") {
  Matrix<float> values(1, 9000, 0.25F);
  values[GENERATE(2, 5, 130, 1030, 8200)] = GENERATE(1e30F, INFINITY, NAN);
  CHECK(result_of<float>({values})[1] == 0.5F);
}

TEST_CASE("any length, at any alignment") {
  require_awkward_lengths();
  require_awkward_lengths({"--values", "whole", "--offset", "1,2"});
  require_verified({"--size", "40009", "--values", "positive"});
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", large_prime, "--values", GENERATE("whole", "positive")});
}

TEST_CASE("past 2^31 elements", "[.huge]") {
  if (declared_too_slow(past_int)) return;
  require_verified_if_it_fits({"--size", past_int, "--values", "whole"});
}
