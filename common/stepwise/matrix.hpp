// Row-major matrices on the host, and views of parts of them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "stepwise/errors.hpp"
#include "stepwise/host/memory.hpp"
#include "stepwise/index.hpp"

namespace stepwise {

// A window on elements that something else owns. Its rows start `leading` elements
// apart, which is more than `cols` when the window is part of a wider matrix.
template <class T>
struct View {
  T* data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index leading = cols;

  T& operator()(Index row, Index col) const { return data[row * leading + col]; }
};

template <class T>
class Matrix {
 public:
  Matrix() = default;

  Matrix(Index rows, Index cols, T value = T{})
      : rows_(rows),
        cols_(cols),
        values_(checked_elements(rows, cols, sizeof(T)), value) {}

  Matrix(std::initializer_list<std::initializer_list<T>> rows)
      : rows_(static_cast<Index>(rows.size())),
        cols_(rows_ == 0 ? 0 : static_cast<Index>(rows.begin()->size())) {
    for (const auto& row : rows) {
      if (static_cast<Index>(row.size()) != cols_) {
        throw InputError("the rows of a matrix must be equally long");
      }
      for (const T& value : row) values_.push_back(value);
    }
  }

  // A single column that files record as having one dimension.
  static Matrix vector(Index length) {
    Matrix column(length, 1);
    column.is_vector_ = true;
    return column;
  }

  // Takes the values over, as whole rows of `cols`.
  static Matrix of(std::vector<T> values, Index cols) {
    Matrix matrix;
    matrix.rows_ = static_cast<Index>(values.size()) / cols;
    matrix.cols_ = cols;
    matrix.values_ = std::move(values);
    return matrix;
  }

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index size() const { return rows_ * cols_; }
  std::size_t bytes() const { return values_.size() * sizeof(T); }
  bool is_vector() const { return is_vector_; }
  bool is_list() const { return rows_ <= 1 || cols_ <= 1; }
  std::string shape() const { return shape_text(rows_, cols_); }

  T* data() { return values_.data(); }
  const T* data() const { return values_.data(); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

  T& operator()(Index row, Index col) { return data()[row * cols_ + col]; }
  const T& operator()(Index row, Index col) const { return data()[row * cols_ + col]; }

  // By position in memory.
  T& operator[](Index i) { return data()[i]; }
  const T& operator[](Index i) const { return data()[i]; }

  // Elements keep their positions in memory, and new ones are zero.
  template <class Other>
  void reshape_as(const Matrix<Other>& other) {
    values_.resize(checked_elements(other.rows(), other.cols(), sizeof(T)));
    rows_ = other.rows();
    cols_ = other.cols();
    is_vector_ = other.is_vector();
  }

  View<T> view() { return {data(), rows_, cols_}; }
  View<const T> view() const { return {data(), rows_, cols_}; }

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  bool is_vector_ = false;
  std::vector<T> values_;
};

template <class T, class Other>
Matrix<T> zeros_like(const Matrix<Other>& other) {
  Matrix<T> zeros;
  zeros.reshape_as(other);
  return zeros;
}

// The rows x cols part of a view that starts at (row, col).
template <class T>
View<T> block(View<T> whole, Index row, Index col, Index rows, Index cols) {
  if (std::min({row, col, rows, cols}) < 0 || rows > whole.rows - row ||
      cols > whole.cols - col) {
    throw InputError("a " + shape_text(rows, cols) + " block at row " +
                     std::to_string(row) + ", column " + std::to_string(col) +
                     " does not fit in " + shape_text(whole.rows, whole.cols));
  }
  return {whole.data + row * whole.leading + col, rows, cols, whole.leading};
}

// Copies between views of one shape that do not overlap, converting each element.
template <class From, class To>
void copy(View<From> from, View<To> to) {
  if (from.rows != to.rows || from.cols != to.cols) {
    throw InputError("cannot copy a " + shape_text(from.rows, from.cols) +
                     " matrix into a " + shape_text(to.rows, to.cols) + " one");
  }
  for (Index row = 0; row < from.rows; ++row) {
    for (Index col = 0; col < from.cols; ++col) {
      to(row, col) = static_cast<To>(from(row, col));
    }
  }
}

template <class From, class To>
void copy(const Matrix<From>& from, Matrix<To>& to) {
  copy(from.view(), to.view());
}

}  // namespace stepwise
