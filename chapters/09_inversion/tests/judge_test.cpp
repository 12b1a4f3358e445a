// What the chapter's judge makes of results that are wrong in known ways. The "step"
// here hands back a matrix that the host has prepared.
#include "../harness/inverses.hpp"
#include "../inversion.hpp"
#include "host_inverse.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/scratch.hpp"

using namespace stepwise;
using namespace stepwise::test;
using namespace inversion;

Operation inversion_operation();

namespace {

Matrix<double> prepared;

void hand_back(const double*, double* inverse, Index, Workspace&) {
  check(cudaMemcpy(inverse, prepared.data(), prepared.bytes(), cudaMemcpyHostToDevice));
}

Outcome judged(const Matrix<double>& a, const Matrix<double>& x, Arguments more = {}) {
  const Scratch scratch;
  prepared = x;
  more.insert(more.end(), {"-i", scratch.write("a.npy", a)});
  return run_once(inversion_operation().with(hand_back), more);
}

Matrix<double> drawn(const std::string& kind, Index n) {
  Random random;
  return drawn_stack({}, kind, n, 1, random).given;
}

Matrix<double> inverse_of(const Matrix<double>& a) {
  Matrix<double> x(a.rows(), a.cols());
  copy(CompletePivoting(a).inverse().value_or(Matrix<Wide>()), x);
  return x;
}

template <class Change>
Matrix<double> changed(Matrix<double> values, Change change) {
  for (double& value : values) value = change(value);
  return values;
}

float in_float(double value) { return static_cast<float>(value); }

// A dense matrix that is its own inverse: a reflection.
Matrix<double> reflection(Index n) {
  const Matrix<double> direction = drawn("general", n);
  Wide length = 0;
  for (Index i = 0; i < n; ++i) length += Wide{direction[i]} * direction[i];
  Matrix<double> a(n, n);
  for (Index i = 0; i < n * n; ++i) {
    a[i] = (i / n == i % n) - 2 * Wide{direction[i / n]} * direction[i % n] / length;
  }
  return a;
}

void check_one_wrong_entry_is_found(Index n) {
  const Matrix<double> a = reflection(n);
  Matrix<double> x = a;
  CHECK(judged(a, x).status == status::verified);
  x(n / 3, n - 2) += 1e-9;
  CHECK(scaled_residual(residual_norm(x, a), n, norm1(a) * norm1(x)) > most_residual);
}

}  // namespace

TEST_CASE("the report gives the residual, the condition and the norm", "[device]") {
  const Matrix<double> a{{1, 2}, {3, 4}}, x{{-2, 1}, {1.5, -0.5}};
  CHECK_THAT(judged(a, x).out, contains("residual 0 ") &&
                                   contains("condition number 21 ") &&
                                   contains("norm1(X) 3.5\n"));
  CHECK_THAT(judged(a, x, {"--json"}).out,
             contains(R"("residual": 0, "condition": 21, "relative_error": )"));
}

TEST_CASE("plausible wrong answers are wrong, and not singular", "[device]") {
  const Matrix<double> a = drawn("general", 60), x = inverse_of(a);
  CHECK(judged(a, x).status == status::verified);
  Matrix<double> transposed = x, with_nan = x;
  for (Index i = 0; i < x.size(); ++i) transposed[i] = x(i % 60, i / 60);
  with_nan(59, 0) = NAN;
  for (const Matrix<double>& wrong :
       {changed(x, in_float), inverse_of(changed(a, in_float)), transposed, with_nan,
        Matrix<double>(60, 60), changed(x, [](double v) { return v * 1e20; })}) {
    CHECK(judged(a, wrong).status == status::wrong_result);
  }
}

TEST_CASE("a small residual does not pass off a singular matrix", "[device]") {
  const Matrix<double> a{{1, 2}, {2, 4}}, x{{4e18, -2e18}, {-2e18, 1e18}};
  REQUIRE(scaled_residual(residual_norm(x, a), 2, norm1(a) * norm1(x)) < 1);
  CHECK(judged(a, x).status == status::bad_input);
}

TEST_CASE("nor a huge answer for an ill-conditioned matrix", "[device]") {
  const double tiny = 0x1p-48;
  const Matrix<double> a{{1, 1}, {1, 1 + tiny}};
  const Matrix<double> x = changed(inverse_of(a), [](double v) { return v * 16; });
  REQUIRE(scaled_residual(residual_norm(x, a), 2, norm1(a) * norm1(x)) < most_residual);
  const Outcome outcome = judged(a, x);
  CHECK(outcome.status == status::wrong_result);
  CHECK_THAT(outcome.errors, contains("relative error is 15"));
}

TEST_CASE("near the limit, a result must still have a digit right", "[device]") {
  const Matrix<double> a = drawn("hilbert", 11), x = inverse_of(a);
  CHECK(judged(a, changed(x, std::negate<>())).status == status::wrong_result);
  const Scratch scratch;
  CHECK(judged(a, x, {"-e", scratch.write("x.npy", zeros_like<double>(x))}).status ==
        status::wrong_result);
}

TEST_CASE("rounding that scaling back has magnified is not hidden", "[device]") {
  const Matrix<double> b{{1, 0, 0}, {1, 1e-30, 0}, {0, 0, 1e-30}};
  const Stack stack(b, 1, {});
  Matrix<double> x = inverse_of(stack.for_step(0));
  CHECK(judged(b, x).errors.empty());
  x(1, 2) = 1e-17;
  const Outcome outcome = judged(b, x);
  CHECK(outcome.status == status::wrong_result);
  CHECK_THAT(outcome.errors, contains("scaling back"));
  x(1, 2) = 1e-34;
  CHECK_THAT(judged(b, x).errors, contains("has lost about 12 of 16 digits"));
}

TEST_CASE("equilibration undoes any scaling of a sparse matrix", "[device]") {
  Random random(GENERATE(1, 2, 3));
  constexpr Index n = 30;
  Matrix<int> powers(2, n);
  randomize(powers, random, -200, 200);
  Matrix<double> a(n, n);
  for (Index i = 0; i < n * n; ++i) {
    const Index row = i / n, col = i % n;
    const double entry = row == col ? 4 : std::abs(row - col) == 1;
    a[i] = std::ldexp(entry, powers(0, row) + powers(1, col));
  }
  const Matrix<double> seen = Stack(a, 1, {}).for_step(0);
  CHECK(norm1(seen) * norm1(inverse_of(seen)) < 1000);
}

TEST_CASE("gpuMatrixInverse takes a square matrix from the host", "[device]") {
  const Matrix<double> a{{0, 2}, {4, 0}}, x{{0, 0.25}, {0.5, 0}};
  CHECK(verify(inverted_from_host(a), x, exactly).passed);
  CHECK_THROWS_AS(inverted_from_host({{1, 2}}), InputError);
}

TEST_CASE("the verdict of singular does not depend on the result", "[device]") {
  Matrix<double> a(700, 700);  // too large for the host to invert unasked
  for (Index i = 0; i < 700; ++i) a(i, i) = 1;
  const Matrix<double> identity = a, nothing(700, 700, NAN);
  CHECK(judged(a, nothing).status == status::wrong_result);
  a(5, 5) = 0;
  CHECK(judged(a, nothing).status == status::bad_input);
  CHECK(judged(a, identity).status == status::bad_input);
}

TEST_CASE("the host's inverse survives the growth matrix", "[device]") {
  const Matrix<double> a = drawn("growth", 100);
  CHECK(judged(a, inverse_of(a)).status == status::verified);
}

TEST_CASE("an expected file may have six digits, but must be right", "[device]") {
  const Matrix<double> a = drawn("hilbert", 9), x = inverse_of(a);
  const Scratch scratch;
  const auto status_with = [&](const Matrix<double>& expected) {
    return judged(a, x, {"-e", scratch.write("x.csv", expected)}).status;
  };
  CHECK(status_with(changed(x, [](double v) {
          return std::stod(rounded_text(v, 6));
        })) == status::verified);
  CHECK(status_with(changed(x, [](double v) { return v * 1.1; })) ==
        status::wrong_result);
}

TEST_CASE("the screen of a large result finds one wrong entry", "[device]") {
  check_one_wrong_entry_is_found(700);
}

TEST_CASE("at 8192 too", "[.large]") { check_one_wrong_entry_is_found(8192); }

// The step here takes no time, so this is what the judge needs.
TEST_CASE("a large singular matrix is refused without the slow reference", "[device]") {
  constexpr Index n = 1000;
  Matrix<double> a = drawn("general", n);
  const int kind = GENERATE(0, 1, 2, 3);
  for (Index i = 0; i < n; ++i) {
    if (kind == 0) a(500, i) = 0;
    if (kind == 1) a(i, 700) = 0;
    if (kind == 2) a(500, i) = a(3, i);
    if (kind == 3) a(i, 700) = 0.1 * a(i, 5) - 0.3 * a(i, 900);
  }
  const Outcome outcome = judged(a, Matrix<double>(n, n, NAN));
  CAPTURE(kind);
  CHECK(outcome.status == status::bad_input);
  CHECK_THAT(outcome.errors, contains("is singular"));
  CHECK(Scaling(std::as_const(a).view()).hollow() == (kind < 2));
  CHECK(Dependence(a).least_condition() * eps >= 1);
}

TEST_CASE("the quick proof calls no matrix singular that is not", "[device]") {
  Matrix<double> a = drawn("general", 100);
  for (Index i = 0; i < 100; ++i) a(50, i) = a(3, i) + 1e-11 * a(50, i);
  const Wide least = Dependence(a).least_condition();
  CHECK(least > 1e10);
  CHECK(least * eps < 1);
  CHECK(judged(a, inverse_of(a)).status == status::verified);
}
