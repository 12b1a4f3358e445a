// What the driver makes of wrong kernels and of wrong input.
#include "faults.hpp"
#include "stepwise/device_buffer.hpp"
#include "stepwise/io/whole_file.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/scratch.hpp"

using namespace stepwise;
using namespace stepwise::test;

Operation matmul_operation();

namespace {

Outcome run_with(Fault fault, const Arguments& arguments) {
  return run_once(matmul_operation().with(launcher_with(fault)), arguments);
}

void check_refused(const Arguments& arguments, const std::string& cause) {
  const Outcome outcome = run_with(Fault::none, arguments);
  CHECK(outcome.status == status::bad_input);
  CHECK_THAT(outcome.errors, contains(cause));
  CHECK(outcome.out.empty());
}

}  // namespace

TEST_CASE("the kernel without a fault verifies", "[device]") {
  const Outcome outcome = run_with(Fault::none, {"--size", "40", "--seed", "5"});
  CHECK(outcome.status == status::verified);
  CHECK_THAT(outcome.out, contains("size 40x40x40, seed 5") && contains("TFLOP/s"));
}

TEST_CASE("each fault is a wrong result, with no speed shown", "[device]") {
  const Fault fault =
      GENERATE(Fault::rounds_inputs_to_tf32, Fault::drops_last_term,
               Fault::drops_one_term_of_one_entry, Fault::skips_last_row,
               Fault::adds_to_c, Fault::swaps_operands, Fault::reads_past_a,
               Fault::writes_past_c, Fault::changes_a, Fault::trusts_workspace);
  CAPTURE(static_cast<int>(fault));
  const Outcome text = run_with(fault, {"--size", "40"});
  CHECK(text.status == status::wrong_result);
  CHECK_THAT(text.out, !contains("TFLOP/s"));
  CHECK_THAT(run_with(fault, {"--size", "40", "--json"}).out,
             contains("\"verified\": false") && contains("\"ms\": null"));
}

TEST_CASE("the subtle faults fail at 8192 too", "[.large]") {
  CHECK(run_with(Fault::none, {"--size", "8192"}).status == status::verified);
  for (const Fault fault :
       {Fault::rounds_inputs_to_tf32, Fault::drops_one_term_of_one_entry}) {
    CHECK(run_with(fault, {"--size", "8192"}).status == status::wrong_result);
  }
}

TEST_CASE("the subtle faults fail in long sums of one sign", "[device]") {
  const Arguments flags{"--size", "3x3x200000", "--values", "positive"};
  CHECK(run_with(Fault::none, flags).status == status::verified);
  for (const Fault fault : {Fault::rounds_inputs_to_tf32, Fault::drops_last_term,
                            Fault::drops_one_term_of_one_entry}) {
    const Outcome outcome = run_with(fault, flags);
    CHECK(outcome.status == status::wrong_result);
    CHECK_THAT(outcome.errors, contains("wrong on small whole numbers"));
  }
}

TEST_CASE("the report gives each file's shape, and --header has a word for each",
          "[device]") {
  const Scratch scratch;
  const std::string a = scratch.write("a.csv", "0,1\n1.5,2.5\n");
  const std::string b = scratch.write("b.csv", "0\n2.5\n");
  const Arguments flags{"-i", a, "-i", b, "--header", "yes,no"};
  CHECK_THAT(run_with(Fault::none, flags).out,
             contains("read " + a + " as 1x2\nread " + b + " as 2x1\n"));
  CHECK_THAT(run_with(Fault::none, {"-i", a, "-i", b, "--header", "no", "--json"}).out,
             contains("\"shapes\": \"2x2,2x1\""));
  check_refused({"-i", a, "-i", b}, "--header yes");
  check_refused({"-i", a, "-i", b, "--header", "yes,no,no"}, "3 words for 2 files");
  check_refused({"-i", a, "-i", b, "--header", "maybe"}, "yes or no");
}

TEST_CASE("a CUDA error names the line that met it", "[device]") {
  const Outcome outcome = run_with(Fault::illegal_launch, {"--size", "4"});
  CHECK(outcome.status == status::cuda_error);
  CHECK_THAT(outcome.errors, contains("faults.cu:"));
}

TEST_CASE("bad shapes and sizes are refused", "[device]") {
  const Scratch scratch;
  const std::string wide = scratch.write("wide.csv", "1,2,3\n4,5,6\n");
  check_refused({"-i", wide + "," + wide}, "(2x3) by " + wide + " (2x3)");
  check_refused({"-i", wide}, "-i takes 2");
  check_refused({"--size", "3x4"}, "N or MxNxK");
  check_refused({"--size", "3", "-e", wide}, "is 2x3, but the result is 3x3");
  check_refused({"--size", "3", "-o", scratch.path("absent/c.csv")}, "cannot write");
  check_refused({"--size", "1000000"}, "of device memory");
}

TEST_CASE("an expected file is compared, and only a right result is written",
          "[device]") {
  const Scratch scratch;
  const std::string two = scratch.write("two.txt", "2\n");
  const std::string output = scratch.write("c.csv", "old");
  const auto status_of = [&](Fault fault, const std::string& expected) {
    return run_with(fault, {"-i", two + "," + two, "-o", output, "-e",
                            scratch.write("expected.txt", expected)})
        .status;
  };
  CHECK(status_of(Fault::none, "4.001") == status::wrong_result);
  CHECK(status_of(Fault::drops_last_term, "4") == status::wrong_result);
  CHECK(read_whole_file(output) == "old");
  CHECK(status_of(Fault::none, "4") == status::verified);
  CHECK(read_whole_file(output) == "4\n");
}

TEST_CASE("an expected file is forgiven the digits that it leaves out", "[device]") {
  const Scratch scratch;
  const auto agrees = [&](const std::string& value, const std::string& square) {
    const std::string input = scratch.write("a.txt", value);
    const Arguments flags{"-i",  input, "-i",
                          input, "-e",  scratch.write("c.txt", square)};
    return run_with(Fault::none, flags).status == status::verified;
  };
  CHECK(agrees("1.2345", "1.52399"));
  CHECK(agrees("1.2345", "1.52"));
  CHECK_FALSE(agrees("1.2345", "1.52398"));
  CHECK_FALSE(agrees("1.2345", "1.53"));
  CHECK_FALSE(agrees("1.2345", "2"));
  CHECK_FALSE(agrees("0.01", "0"));
}

TEST_CASE("a device buffer owns its memory and checks sizes", "[device]") {
  DeviceBuffer<int> first(3);
  first.upload(std::vector<int>{1, 2, 3});
  const DeviceBuffer<int> second = std::move(first);
  std::vector<int> values(3);
  second.download(values);
  CHECK(values == std::vector<int>{1, 2, 3});
  values.resize(2);
  CHECK_THROWS_AS(second.download(values), InputError);
}
