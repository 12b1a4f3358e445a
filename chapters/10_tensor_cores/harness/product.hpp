// The question of both operations: a product of inputs that are rounded to a Format.
#pragma once

#include <cstring>

#include "../tensor_cores.hpp"
#include "stepwise/device.hpp"
#include "stepwise/judge/whole_product.hpp"
#include "stepwise/product_error.hpp"
#include "stepwise/verify_product.hpp"

namespace precision {

using namespace stepwise;

// A tensor core drops what lies below the last place of its sum, at worst once a term.
constexpr double truncation = 0x1p-23;

// The formats, as the host sees them. An Element is what a launcher takes.
template <class T>
struct Plain {
  using Element = T;
  static T narrow(float value) { return T(value); }
};

struct Half : Plain<Fp16> {
  static constexpr const char* name = "FP16";
  static constexpr const char* architecture = "sm_75";
  static constexpr Shortfall shortfall{0x1p-11, 0x1p-25, 65504, truncation};
};

struct Brain : Plain<Bf16> {
  static constexpr const char* name = "BF16";
  static constexpr const char* architecture = "sm_80";
  static constexpr Shortfall shortfall{0x1p-8, 0x1p-134, 0x1.fep127, truncation};
};

struct Single : Plain<float> {
  static constexpr const char* name = "FP32";
  static constexpr const char* architecture = "sm_75";
  static constexpr Shortfall shortfall{};
};

// A float whose last 13 bits are zero. Only the inputs are TF32.
struct TensorFloat : Single {
  static constexpr const char* name = "TF32";
  static constexpr const char* architecture = "sm_80";
  static constexpr Shortfall shortfall{0, 0, INFINITY, truncation};
  static float narrow(float value) {
    if (std::isnan(value)) return NAN;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    bits = (bits + 0x1000) & ~0x1fffU;
    std::memcpy(&value, &bits, sizeof bits);
    return value;
  }
};

template <class To, class From, class Each>
Matrix<To> converted(const Matrix<From>& from, Each each) {
  Matrix<To> to = zeros_like<To>(from);
  parallel_for(from.size(), 16, [&](Index i) { to[i] = each(from[i]); });
  return to;
}

template <class T>
Matrix<float> widened(const Matrix<T>& stored) {
  return converted<float>(stored, [](T value) { return static_cast<float>(value); });
}

template <class Format, class T = typename Format::Element>
Product<T> call(Question& question, const FactorPair& factors) {
  return add_product<Shape>(question, converted<T>(factors.a, Format::narrow),
                            converted<T>(factors.b, Format::narrow));
}

inline void require_in_range(const std::string& name, const Matrix<float>& given,
                             const Matrix<float>& rounded, const char* format) {
  for (Index i = 0; i < given.size(); ++i) {
    if (!std::isinf(rounded[i]) || std::isinf(given[i])) continue;
    throw InputError(name + " holds " + exact_text(given[i]) + " at row " +
                     exact_text(i / given.cols()) + ", column " +
                     exact_text(i % given.cols()) + ", which is too large for " +
                     format);
  }
}

// The step answers for its arithmetic. The relative error includes the rounding of A
// and B as well, since that is what a user would suffer.
inline Verdict with_accuracy(Verdict verdict, const FactorPair& given,
                             const Matrix<float>& c, const std::string& format) {
  if (!verdict.passed) return verdict;
  const double error = relative_error(given.a, given.b, c);
  verdict.could_hide_a_term = true;
  verdict.figures = {{"relative_error", error}};
  if (std::isfinite(error))
    verdict.message += "\nrelative error: " + rounded_text(error, 2);
  if (error > 0.1) {
    verdict.warning =
        "C has hardly a correct digit: A or B is too small, or the terms cancel too "
        "much, for " +
        format;
  }
  const auto has_infinity = [](const Matrix<float>& values) {
    return std::any_of(values.begin(), values.end(),
                       [](float x) { return std::isinf(x); });
  };
  if (has_infinity(c) && !has_infinity(given.a) && !has_infinity(given.b)) {
    verdict.warning = "C holds infinities where a sum is too large for its type";
  }
  return verdict;
}

template <class Format>
void pose(Question& question, const Case& spec, Random& random) {
  require_architecture(Format::architecture);
  const FactorPair& given =
      question.keep(factors_of<typename Format::Element>(spec, random));
  const auto stored = call<Format>(question, given);
  const FactorPair& rounded =
      question.keep(FactorPair{widened(stored.a), widened(stored.b)});
  require_in_range("A", given.a, rounded.a, Format::name);
  require_in_range("B", given.b, rounded.b, Format::name);
  const Index m = stored.c.rows(), n = stored.c.cols(), k = stored.a.cols();
  Matrix<float>& c = question.keep(Matrix<float>(m, n));

  const auto judge = [](const FactorPair& factors, const Matrix<float>& product) {
    return verify_product(factors.a, factors.b, product, affordable_terms,
                          Format::shortfall);
  };
  question.check([&, stored, judge] {
    c = Matrix<float>();  // so that the host never holds two
    c = widened(stored.c);
    return with_accuracy(judge(rounded, c), given, c, Format::name);
  });
  question.confirm([=](Question& exact, Random&) {
    const auto whole =
        call<Format>(exact, whole_factors(m, n, k, std::is_same_v<Format, Single>));
    exact.check(
        [whole] { return verify_whole_product(whole.a, whole.b, widened(whole.c)); });
  });
  // A file may have been computed from the inputs before or after their rounding.
  question.result(c, [&, judge](const Matrix<float>& file) {
    const Verdict verdict = judge(given, file);
    return verdict.passed ? verdict : judge(rounded, file);
  });
  question.show("A", rounded.a);
  question.show("B", rounded.b);
  question.show("C", c);
  question.report({m, n, k}, flops(2.0 * m * n * k),
                  std::string("A and B in ") + Format::name);
}

template <class Format>
Operation operation() {
  const std::string summary =
      "C = A * B on tensor cores, where A (MxK) and B (KxN) are in ";
  return product_operation(summary + Format::name + ".", pose<Format>);
}

}  // namespace precision
