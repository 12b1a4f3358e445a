// The cases that every 16-bit step must pass, beyond those of any matrix product.
#include <set>

#include "../shape.hpp"
#include "support/product_cases.hpp"

namespace {

// The steps that use WMMA, and their baseline.
bool in_fp16() {
  const std::set<std::string> steps{
      "tensor_cores_naive",        "tensor_cores_register_tiles",
      "tensor_cores_wmma",         "tensor_cores_double_buffered",
      "tensor_cores_wide_patches", "tensor_cores_cublas_fp16"};
  return steps.count(step_name()) != 0;
}

}  // namespace

TEST_CASE("inputs and sums are rounded to the nearest value, and ties to even") {
  const float step = in_fp16() ? 0x1p-10F : 0x1p-7F;  // from 1 to the next value
  const Matrix<float> a{{1 + 0.5F * step, 0}, {1 + 0.6F * step, 0}, {1, 1.5F * step}};
  require_equal(result_of<float>({a, {2, 1, 1.0F}}),
                Matrix<float>{{1}, {1 + step}, {1 + 2 * step}});
}

TEST_CASE("sums are kept in single precision until the end") {
  Matrix<float> a(1, 200, 1.0F);
  a(0, 0) = 8192;
  a(0, 199) = -8192;
  require_equal(result_of<float>({a, {200, 1, 1.0F}}), Matrix<float>{{198}});
}

TEST_CASE("what is too large for the format is named") {
  if (in_fp16()) {
    CHECK_THAT(
        refusal({"1,70000", "1\n1"}),
        contains("A holds 70000 at row 0, column 1, which is too large for FP16"));
    CHECK_THAT(run_on_text(Scratch(), {"300", "300"}, {}).errors,
               contains("warning: C holds infinities"));
  } else {
    CHECK_THAT(refusal({"1", "3.4e38"}), contains("too large for BF16"));
    require_verified({"--size", "20x30x70", "--values", "wide"});
  }
}

TEST_CASE("an expected file may be from the inputs before or after their rounding") {
  const std::vector<std::string> inputs{"1.0001,-1", "1000\n1000"};
  CHECK(accepts(inputs, "0.100017"));
  CHECK(accepts(inputs, "0"));
  CHECK_FALSE(accepts(inputs, "0.2"));
}

TEST_CASE("inputs that round to nothing bring a warning") {
  const std::string errors = run_on_text(Scratch(), {"1e-9", "1000"}, {}).errors;
  CHECK((errors.find("hardly a correct digit") != std::string::npos) == in_fp16());
}

// The rounding of a 16-bit result could hide a lost term, or one entry from the screen.
TEST_CASE("small whole numbers are exact, at any depth and in every tile", "[.large]") {
  const auto [m, n, k] =
      GENERATE(Shape{300, 520, 8200}, Shape{40, 520, 100003}, Shape{4500, 4360, 328});
  Random random;
  Matrix<int> signs(m, k);
  randomize(signs, random, -1, 1);
  Matrix<float> a(m, k), b(k, n), c(m, n);
  copy(signs, a);
  for (Index term = 0; term < std::max(k, 8 * n); ++term) {
    const Index i = term % k, col = term % n;
    ++b(i, col);
    for (Index row = 0; row < m; ++row) c(row, col) += a(row, i);
  }
  require_equal(result_of<float>({a, b}), c);
}

TEST_CASE("several tiles for each block, and positive sums", "[.large]") {
  require_verified({"--size", GENERATE("4500x4360x328", "300x300x20000"), "--values",
                    GENERATE("signed", "positive")});
}

TEST_CASE("more than 2^31 elements in A or in C", "[.huge]") {
  require_verified_if_it_fits({"--size", GENERATE("46400x46400x8", "46400x8x46400")});
}
