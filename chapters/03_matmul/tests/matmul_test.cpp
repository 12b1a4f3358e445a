// The cases that every step of this chapter must pass.
#include "support/product_cases.hpp"

TEST_CASE("positive values, and values of every size") {
  require_verified({"--size", "20x30x70", "--values", GENERATE("positive", "wide")});
}
