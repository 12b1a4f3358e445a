#include "stepwise/terms.hpp"

#include <limits>

#include "stepwise/device.hpp"
#include "stepwise/files.hpp"

namespace stepwise {

Matrix<float> read_list(const InputFile& file, Wholes wholes) {
  Matrix<float> list = read_matrix<float>(file, Empty::allowed, wholes);
  if (list.is_list()) return list;
  throw InputError(file.path + " is " + list.shape() +
                   ", but must be one row or one column");
}

Flag values_flag() {
  return {"values", "signed|positive|whole",
          "draw from -1 to 1 (default), from 0 to 1, or whole numbers from -9 to 9",
          true};
}

bool draws_random_signs(const Flags& flags) {
  return flags.text("values", "signed") != "positive";
}

Matrix<float> draw_list(Index length, Random& random, const Flags& flags) {
  require_device_memory(sizeof(float) * static_cast<double>(length));
  const std::string kind = flags.text("values", "signed");
  const float high = kind == "whole" ? 9.49F : 1;
  Matrix<float> list = Matrix<float>::vector(length);
  randomize(list, random, kind == "positive" ? 0 : -high, high);
  if (kind != "whole") return list;
  parallel_ranges(length, 4, [&](Index first, Index last) {
    for (Index i = first; i < last; ++i) list[i] = std::lrint(list[i]);
  });
  return list;
}

std::vector<RunningSum> sums_before_pieces(const Matrix<float>& terms, Index piece,
                                           bool random_signs) {
  std::vector<RunningSum> sums(divide_up(terms.size(), piece) + 1,
                               RunningSum(random_signs));
  parallel_ranges(sums.size() - 1, piece, [&](Index first, Index last) {
    for (Index number = first; number < last; ++number) {
      RunningSum sum(random_signs);
      const Index end = std::min((number + 1) * piece, terms.size());
      for (Index i = number * piece; i < end; ++i) sum.add(terms[i]);
      sums[number + 1] = sum;
    }
  });
  for (std::size_t i = 1; i < sums.size(); ++i) sums[i].add(sums[i - 1]);
  return sums;
}

void require_summable(const Matrix<float>& terms, const std::string& path) {
  double above = 0, below = 0;
  for (const float term : terms) {
    if (std::isfinite(term)) (term > 0 ? above : below) += std::fabs(term);
  }
  if (std::max(above, below) <= 0.99 * std::numeric_limits<float>::max()) return;
  throw InputError(path + ": a sum of these values can overflow a float");
}

}  // namespace stepwise
