// The cases that every scatter-add must pass.
#include "scatter_cases.hpp"

namespace {

// Integers leave no room for a lost addition to hide in.
void require_count(std::int64_t terms) {
  require_equal(result_of<std::int64_t>({{{5}}, {terms, 1, 0}, {terms, 1, -1}}),
                {{5 - terms}});
}

}  // namespace

TEST_CASE("values at equal indices add up") {
  CHECK(text_result({"0,0,0", "0,1,1,1,2", "11,12,13,14,15"}) == "11,39,15");
  CHECK(text_result({"1,2,3", "2,2", "0.5,-0.25"}) == "1,2,3.25");
  CHECK_FALSE(accepts({"1.0", "0,0", "2,1e-9"}, "3"));
  require_count(5000);
  require_verified({"--size", "100", "--pattern", "repeated", "--count", "5000"});
}

TEST_CASE("a drawn sum may not be out by one term, however long it is") {
  const Arguments flags{"--size", "1", "--pattern", "repeated", "--count", "20000"};
  const int sum = std::stoi(text_result({}, flags));
  CHECK(accepts({}, std::to_string(sum), flags));
  CHECK_FALSE(accepts({}, std::to_string(sum + 1), flags));
}

TEST_CASE("infinities, NaN and subnormal numbers") {
  CHECK(text_result({"0,0", "0,0,1", "inf,1,-inf"}) == "inf,-inf");
  CHECK_THAT(text_result({"0", "0,0", "inf,-inf"}), contains("nan"));
  CHECK(result_of<float>({{{1e-40F}}, {{0}}, {{1e-40F}}})[0] < 3e-40F);
}

TEST_CASE("a sum that does not fit is refused") {
  CHECK_THAT(refusal({"9223372036854775807", "0", "1"}), contains("can overflow"));
  CHECK_THAT(refusal({"1e308", "0", "1e308"}), contains("can overflow"));
  CHECK(text_result({"9223372036854775807", "0,0", "1,-2"}) == "9223372036854775806");
}

TEST_CASE("additions from all over the card", "[.large]") { require_count(3000000); }
