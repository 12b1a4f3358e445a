#include "stepwise/driver/command_line.hpp"

#include "support/catch.hpp"

using namespace stepwise;

namespace {

Options parsed(const std::string& line) {
  return parse_options(split("bin/example " + line, ' '));
}

}  // namespace

TEST_CASE("libwb's command line is understood, in both spellings", "[options]") {
  const Options options = parsed(
      GENERATE("-i a.raw,b.raw -e c.raw -o d.raw -t matrix",
               "--input a.raw,b.raw --expected=c.raw --output d.raw --type matrix"));
  CHECK(options.program == "example");
  CHECK(options.inputs == std::vector<std::string>{"a.raw", "b.raw"});
  CHECK(options.expected == std::vector<std::string>{"c.raw"});
  CHECK(options.outputs == std::vector<std::string>{"d.raw"});
}

TEST_CASE("sizes and seeds are 64-bit", "[options]") {
  const Options options = parsed("--size 5000000000x2x0 --seed 18446744073709551615");
  CHECK(options.spec.size == Size{5000000000, 2, 0});
  CHECK(options.seed == UINT64_MAX);
}

TEST_CASE("a bad flag is named", "[options]") {
  CHECK_THROWS_WITH(parsed("--sise 3"), contains("unknown flag '--sise'"));
  CHECK_THROWS_WITH(parsed("--size"), contains("--size needs a value"));
  CHECK_THROWS_WITH(parsed("--size -3"), contains("not '-3'"));
  CHECK_THROWS_WITH(parsed("--size 1e-3"), contains("not '1e-3'"));
  CHECK_THROWS_WITH(parsed("--size 3x"), contains("not ''"));
  CHECK_THROWS_WITH(parsed("--seed -1"), contains("--seed takes"));
  CHECK_THROWS_WITH(parsed("--repeat 0"), contains("--repeat takes"));
  CHECK_THROWS_WITH(parsed("100"), contains("unexpected argument '100'"));
  CHECK_THROWS_WITH(parsed("-i a.csv,"), contains("empty file name"));
  CHECK_THROWS_WITH(parsed("--size 3 -i a.csv"), contains("cannot go with -i"));
}

TEST_CASE("an operation adds flags of its own", "[options]") {
  const std::vector<Flag> own{
      {"side", "left|right", ""}, {"exact", "", ""}, {"count", "N", "", true}};
  const auto flags_of = [&](const std::string& line) {
    return parse_options(split("example " + line, ' '), own).spec;
  };
  const Case flags = flags_of("--side=right --count 7");
  CHECK(flags.text("side", "left") == "right");
  CHECK(flags.whole("count", 0, 1) == 7);
  CHECK_FALSE(flags.has("exact"));
  CHECK(flags_of("--exact").has("exact"));
  CHECK_THROWS_WITH(flags_of("--side up"),
                    contains("--side takes left|right, not 'up'"));
  CHECK_THROWS_WITH(flags_of("--count 3 -i a.csv"),
                    contains("--count is for random input"));
  CHECK_THROWS_WITH(parsed("--exact"), contains("unknown flag"));
}

TEST_CASE("names stay text in JSON", "[options]") {
  CHECK(json_string("a\"b\\c\n") == R"("a\"b\\c\u000a")");
}
