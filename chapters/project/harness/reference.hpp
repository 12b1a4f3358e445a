// The model on the host, in double precision, for one text at a time.
#pragma once

#include <numeric>

#include "lab/question.hpp"
#include "lab/transformer.hpp"

namespace lab {

using Table = Matrix<double>;         // a row for each character of the text
constexpr double rounding = 0x1p-24;  // the relative error of one operation on floats

inline Table table_of(const float* values, Index rows, Index cols) {
  return Table::of({values, values + rows * cols}, cols);
}

inline double largest_size(const double* values, Index count) {
  const auto [least, most] = std::minmax_element(values, values + count);
  return std::max(-*least, *most);
}

inline Table embedded(const int* text, Index length, const float* characters,
                      const float* positions, Index width) {
  Table x = table_of(positions, length, width);
  for (Index t = 0; t < length; ++t) {
    for (Index c = 0; c < width; ++c) x(t, c) += characters[text[t] * width + c];
  }
  return x;
}

struct Spread {
  double mean, variance;
};

inline Spread spread_of(const double* row, Index width) {
  const double mean = std::accumulate(row, row + width, 0.0) / width;
  double squares = 0;
  for (Index c = 0; c < width; ++c) squares += (row[c] - mean) * (row[c] - mean);
  return {mean, squares / width};
}

inline Table normalised(Table x, Norm norm) {
  for (Index t = 0; t < x.rows(); ++t) {
    const auto [mean, variance] = spread_of(&x(t, 0), x.cols());
    const double deviation = std::sqrt(variance + epsilon);
    for (Index c = 0; c < x.cols(); ++c)
      x(t, c) = (x(t, c) - mean) / deviation * norm.gain[c] + norm.bias[c];
  }
  return x;
}

inline Table product(const Table& x, Linear layer, Index outputs) {
  Table y(x.rows(), outputs);
  for (Index t = 0; t < x.rows(); ++t) {
    double* row = &y(t, 0);
    std::copy_n(layer.bias, outputs, row);
    for (Index i = 0; i < x.cols(); ++i) {
      const double factor = x(t, i);
      for (Index c = 0; c < outputs; ++c)
        row[c] += factor * layer.weights[i * outputs + c];
    }
  }
  return y;
}

inline std::vector<double> softmax(std::vector<double> list, double divisor) {
  const double top = *std::max_element(list.begin(), list.end());
  double total = 0;
  for (double& one : list) total += one = std::exp((one - top) / divisor);
  for (double& one : list) one /= total;
  return list;
}

// Other values than these are mistakes, which the feedback can then name.
struct Attending {
  double divisor = std::sqrt(double{head_size});
  Index ahead = 0;  // how many later characters a query sees
};

inline Table attended(const Table& qkv, Attending how = {}) {
  const Index length = qkv.rows(), width = qkv.cols() / 3;
  Table out(length, width);
  for (Index t = 0; t < length; ++t) {
    const Index seen = std::clamp<Index>(t + 1 + how.ahead, 1, length);
    for (Index head = 0; head < width; head += head_size) {
      const double* query = &qkv(t, head);
      std::vector<double> dots(seen);
      for (Index j = 0; j < seen; ++j)
        dots[j] =
            std::inner_product(query, query + head_size, &qkv(j, width + head), 0.0);
      const std::vector<double> shares = softmax(dots, how.divisor);
      for (Index j = 0; j < seen; ++j) {
        for (Index c = head; c < head + head_size; ++c)
          out(t, c) += shares[j] * qkv(j, 2 * width + c);
      }
    }
  }
  return out;
}

// Row t says how well each character would follow the first t + 1 of the text.
inline Table scores_of(const Model& model, Index width, const int* text, Index length) {
  Table x = embedded(text, length, model.characters, model.positions, width);
  const auto add = [&x](const Table& change) {
    for (Index i = 0; i < x.size(); ++i) x[i] += change[i];
  };
  for (int number = 0; number < model.depth; ++number) {
    const Stage& stage = model.stages[number];
    const Table qkv = product(normalised(x, stage.first_norm), stage.qkv, 3 * width);
    add(product(attended(qkv), stage.mix, width));
    Table hidden = product(normalised(x, stage.second_norm), stage.up, 4 * width);
    for (double& one : hidden) one = std::max(one, 0.0);
    add(product(hidden, stage.down, width));
  }
  return product(normalised(x, model.last_norm), model.out, alphabet);
}

}  // namespace lab
