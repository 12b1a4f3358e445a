// A case is MxNxK. The word "tiny" makes the factor so small that FP16 would lose G.
#include <cuda_fp16.h>

#include "lab/question.hpp"
#include "stepwise/verify_product.hpp"

namespace lab {
namespace {

// Between 1/2 and 1 in size, so that no term is small enough to be lost unnoticed.
Matrix<__half> draw(Index rows, Index cols, Random& random) {
  Matrix<float> drawn(rows, cols);
  randomize(drawn, random, -0.5F, 0.5F);
  Matrix<__half> matrix(rows, cols);
  for (Index i = 0; i < matrix.size(); ++i)
    matrix[i] = __float2half(drawn[i] + std::copysign(0.5F, drawn[i]));
  return matrix;
}

// The factor is a power of two, and a float holds the product of two FP16 numbers, so
// only the additions err: on a tensor core, each by up to one unit in the last place.
Verdict judge(const Matrix<__half>& d, const Matrix<__half>& x, float factor,
              const Matrix<float>& g) {
  Matrix<float> left(d.cols(), d.rows()), right(x.rows(), x.cols());
  for (Index sample = 0; sample < d.rows(); ++sample) {
    for (Index i = 0; i < d.cols(); ++i)
      left(i, sample) = factor * __half2float(d(sample, i));
  }
  for (Index i = 0; i < x.size(); ++i) right[i] = __half2float(x[i]);
  stepwise::Shortfall shortfall;
  shortfall.truncation = 0x1p-23;
  return verify_product(left, right, g, stepwise::affordable_terms, shortfall);
}

}  // namespace

void pose(Question& question, const Case& spec, Random& random) {
  const auto [m, n, k] = spec.extents<3>();
  Matrix<int> halvings(1, 1);
  randomize(halvings, random, 1, 6);
  const float factor = std::ldexp(spec.has("tiny") ? 0x1p-30F : 1.0F, -halvings[0]);
  const auto& d = question.input("D", draw(k, m, random));
  const auto& x = question.input("X", draw(k, n, random));
  const auto& g = question.output<float>("G", m, n);
  for (const Index extent : {m, n, k}) question.number(extent);
  question.number(factor);
  question.check("G", [&, factor] { return judge(d, x, factor, g); });
}

}  // namespace lab
