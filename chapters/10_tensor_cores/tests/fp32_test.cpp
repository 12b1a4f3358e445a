// The cases for floats on tensor cores, beyond those of any matrix product.
#include "stepwise/product_error.hpp"
#include "support/product_cases.hpp"

namespace {

constexpr Index order = 300;  // long enough for the tensor cores to be trusted

bool splits() { return step_name() != "tensor_cores_cublas_tf32"; }

struct Inputs {
  Random random;
  Matrix<float> a = random_matrix<float>(order, order, random);
  Matrix<float> b = random_matrix<float>(order, order, random);

  // The driver verifies it.
  Matrix<float> product() const { return result_of<float>({a, b}); }
};

Matrix<float> plain_product(const Matrix<float>& a, const Matrix<float>& b) {
  Matrix<float> c(a.rows(), b.cols());
  for (Index row = 0; row < c.rows(); ++row) {
    for (Index k = 0; k < a.cols(); ++k) {
      for (Index col = 0; col < c.cols(); ++col) {
        c(row, col) = std::fma(a(row, k), b(k, col), c(row, col));
      }
    }
  }
  return c;
}

}  // namespace

TEST_CASE("every kind of drawn value, on both sides of a short sum") {
  require_verified({"--values", GENERATE("signed", "positive", "wide"), "--size",
                    GENERATE("200x300x63", "200x300x64", "200x300x257", "90x70x5000")});
}

TEST_CASE("the split is as accurate as a plain sum, and TF32 is not") {
  const Inputs inputs;
  const auto& [random, a, b] = inputs;
  const double plain = relative_error(a, b, plain_product(a, b));
  const double ratio = relative_error(a, b, inputs.product()) / plain;
  CHECK((splits() ? ratio < 1 : ratio > 100));
}

TEST_CASE("rows and columns may be of any size") {
  Inputs inputs;
  const int reach = splits() ? 140 : 40;  // from subnormal to overflowing
  for (Index line = 0; line < order; ++line) {
    const int exponent = std::min(static_cast<int>(line % (2 * reach)) - reach, 127);
    for (Index k = 0; k < order; ++k) {
      inputs.a(line, k) = std::ldexp(inputs.a(line, k), exponent);
      inputs.b(k, line) = std::ldexp(inputs.b(k, line), exponent);
    }
  }
  CHECK(inputs.product()(reach, reach) != 0);
}

TEST_CASE("a huge element that meets a zero does not drown the rest of its line") {
  Inputs inputs;
  const float huge = GENERATE(1e6F, 1e9F, 1e12F, 1e30F);
  for (Index line = 0; line < order; ++line) {
    inputs.a(line, 7) = inputs.b(9, line) = huge;
    inputs.b(7, line) = inputs.a(line, 9) = 0;
  }
  CHECK(relative_error(inputs.a, inputs.b, inputs.product()) <
        (splits() ? 1e-6 : 1e-3));
}

TEST_CASE("an infinity or a NaN in a long line stays in its row or column") {
  Inputs inputs;
  inputs.a(3, 5) = INFINITY;
  inputs.b(8, 13) = NAN;
  const Matrix<float> c = inputs.product();
  CHECK(c(3, 0) == std::copysign(INFINITY, inputs.b(5, 0)));
  CHECK(std::isnan(c(0, 13)));
  CHECK(std::count_if(c.begin(), c.end(), [](float x) { return !std::isfinite(x); }) ==
        2 * order - 1);
}

TEST_CASE("diagonal, triangular and zero factors") {
  Inputs inputs;
  const Index diagonals = GENERATE(0, 1, 64, Index{order});
  Matrix<float>& banded = GENERATE(true, false) ? inputs.a : inputs.b;
  for (Index row = 0; row < order; ++row) {
    for (Index col = 0; col < order; ++col) {
      if (col < row || col >= row + diagonals) banded(row, col) = 0;
    }
  }
  const Matrix<float> c = inputs.product();
  if (splits() && diagonals <= 1) require_equal(c, plain_product(inputs.a, inputs.b));
}

TEST_CASE("large products of every kind of value", "[.large]") {
  require_verified(
      {"--size", "2500x4360x1000", "--values", GENERATE("signed", "positive", "wide")});
}

TEST_CASE("more than 2^31 elements in A or in C", "[.huge]") {
  require_verified_if_it_fits({"--size", GENERATE("46400x46400x64", "46400x8x46400")});
}
