#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

TEST_CASE("the bytes of any file are counted as they are, and drawn") {
  const Scratch scratch;
  const std::string file =
      scratch.write("a comma, and no extension", std::string("aab\0\xff\r\n", 7));
  const Outcome outcome =
      run_once(step(), {"-i", file, "-o", scratch.path("counts.csv")});
  REQUIRE(outcome.status == status::verified);
  Matrix<Index> expected(256, 1);
  expected['a'] = 2;
  for (const int byte : {int{'b'}, 0, 255, int{'\r'}, int{'\n'}}) expected[byte] = 1;
  require_equal(read_matrix<Index>(scratch.path("counts.csv")), expected);
  CHECK_THAT(outcome.out,
             contains(" 97 'a'          2 " + std::string(50, '#') + "\n") &&
                 contains("255              1 " + std::string(25, '#') + "\n"));
  CHECK(run_once(step(), {"-i", scratch.write("empty", "")}).status ==
        status::verified);
}

TEST_CASE("many different bytes are drawn in groups") {
  CHECK_THAT(run_once(step(), {"--size", "3000"}).out, contains("\n240-255 "));
}

TEST_CASE("any length, at any alignment") {
  require_awkward_lengths();
  require_awkward_lengths({"--bytes", "repeated", "--offset", "3,0"});
  require_verified({"--size", GENERATE("5", "15", "16", "17"), "--offset", "9,0"});
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", large_prime, "--bytes", GENERATE("uniform", "repeated")});
}

TEST_CASE("a count past 2^32", "[.huge]") {
  if (declared_too_slow(past_int)) return;
  require_verified_if_it_fits({"--size", "4294967311", "--bytes", "repeated"});
  require_verified_if_it_fits({"--size", past_int});
}
