// The input of a matrix product, drawn or read, for the chapters that multiply.
#pragma once

#include "stepwise/operation.hpp"

namespace stepwise {

struct FactorPair {
  Matrix<float> a, b;
};

// Either sign, and every power of two from 2^-50 to 2^50 as likely as any other.
inline float wide_value(std::uint64_t bits) {
  Random random(bits);
  const float digits = random.uniform(1.0F, 2.0F);
  const float value = std::ldexp(digits, random.uniform(-50, 49));
  return bits % 2 == 0 ? value : -value;
}

// On the device an element is a Stored.
template <class Stored>
FactorPair factors_of(const Case& spec, Random& random) {
  if (!spec.files.empty()) {
    FactorPair read{read_matrix<float>(spec.files[0]),
                    read_matrix<float>(spec.files[1])};
    if (read.a.cols() == read.b.rows()) return read;
    throw InputError("cannot multiply " + spec.files[0].path + " (" + read.a.shape() +
                     ") by " + spec.files[1].path + " (" + read.b.shape() +
                     "): the inner sizes differ");
  }
  const auto [m, n, k] = spec.extents<3>();
  FactorPair drawn{spec.matrix<float, Stored>(m, k), spec.matrix<float, Stored>(k, n)};
  const std::string values = spec.text("values", "signed");
  for (Matrix<float>* factor : {&drawn.a, &drawn.b}) {
    if (values != "wide") {
      randomize(*factor, random, values == "positive" ? 0.0F : -1.0F, 1.0F);
      continue;
    }
    parallel_ranges(factor->size(), 16, [&](Index first, Index last) {
      Random part = random;
      part.skip(first);
      for (Index i = first; i < last; ++i) (*factor)[i] = wide_value(part.bits());
    });
    random.skip(factor->size());
  }
  return drawn;
}

template <class T>
struct Product {
  const Matrix<T>&a, &b, &c;
};

// Adds the arguments of a launcher that takes A, B, C and a Shape of m, n and k.
template <class Shape, class T>
Product<T> add_product(Question& question, Matrix<T> a, Matrix<T> b) {
  const Shape shape{a.rows(), b.cols(), a.cols()};
  const Product<T> product{question.input("A", std::move(a)),
                           question.input("B", std::move(b)),
                           question.output<T>("C", shape.m, shape.n)};
  question.number(shape);
  return product;
}

inline Operation product_operation(const std::string& summary, const Pose& pose) {
  const Flag values{"values", "signed|positive|wide",
                    "from -1 to 1, from 0 to 1, or sizes from 1e-15 to 1e15", true};
  return {summary, "MxNxK", "A,B", {4096}, {256}, pose, {values}};
}

}  // namespace stepwise
