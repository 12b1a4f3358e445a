// The cases that hold for all this chapter's operations. Each one's cases include
// these.
#pragma once

#include "support/step.hpp"

using namespace stepwise;
using namespace stepwise::test;

TEST_CASE("any length, at any alignment") {
  require_verified({"--size", GENERATE("0", "1", "31", "33", "1023", "1025", "10007"),
                    "--offset", "1,2,3"});
}

TEST_CASE("every pattern, in both widths of index") {
  require_verified({"--size", "1030x5", "--pattern",
                    GENERATE("sequential", "strided", "random"), "--index-bits",
                    GENERATE("32", "64")});
}

TEST_CASE("fewer indices than elements") {
  require_verified({"--size", "9001", "--count", GENERATE("0", "1", "5000")});
}

TEST_CASE("bad flags are refused") {
  CHECK_THAT(refusal({}, {"--size", "3", "--count", "4"}),
             contains("only 3 different"));
  CHECK_THAT(refusal({}, {"--size", "3", "--pattern", "zigzag"}),
             contains("not 'zigzag'"));
  CHECK_THAT(refusal({}, {"--size", "3", "--stride", "0"}), contains("--stride takes"));
  CHECK_THAT(refusal({"1"}, {"--pattern", "random"}), contains("cannot go with -i"));
}

TEST_CASE("a large prime length", "[.large]") {
  require_verified({"--size", "20000003", "--index-bits", GENERATE("32", "64")});
}
