#include "libraries/matrices.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/queue.hpp"
#include "stepwise_cpu/narrow_float.h"

namespace stepwise_cpu::blas {
namespace {

template <class T>
T load(const std::byte* place) {
  T value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

template <class T>
void store(std::byte* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

int fraction_bits(cudaDataType type) { return type == CUDA_R_16F ? 10 : 7; }

std::byte* place_of(const Matrix& m, long row, long col) {
  return m.data + (row * m.down + col * m.across) * static_cast<long>(size_of(m.type));
}

// A tile of sums that fits the registers of any host.
constexpr long tile_rows = 8, tile_cols = 4;

// Copies strips of `height` rows, each column after column, so that a tile reads its
// factors in order whatever their type and layout. The last strip is padded with zeros.
template <class T>
std::vector<T> pack(const Matrix& m, long height) {
  std::vector<T> strips((m.rows + height - 1) / height * height * m.cols);
  for (long top = 0; top < m.rows; top += height) {
    for (long col = 0; col < m.cols; ++col) {
      for (long i = 0; i < std::min(height, m.rows - top); ++i) {
        strips[top * m.cols + col * height + i] = static_cast<T>(m.get(top + i, col));
      }
    }
  }
  return strips;
}

template <class T>
struct Tile {
  T sums[tile_cols][tile_rows];
};

template <class T>
Tile<T> multiply_strips(const T* a, const T* b, long depth) {
  Tile<T> tile{};
  for (long k = 0; k < depth; ++k, a += tile_rows, b += tile_cols) {
#pragma GCC unroll 4
    for (long j = 0; j < tile_cols; ++j) {
#pragma GCC unroll 8
      for (long i = 0; i < tile_rows; ++i) tile.sums[j][i] += a[i] * b[j];
    }
  }
  return tile;
}

template <class T>
void multiply_in(T alpha, const Matrix& a, const Matrix& b, T beta, const Matrix& c) {
  const std::vector<T> left = pack<T>(a, tile_rows);
  const std::vector<T> right = pack<T>(b.transposed(), tile_cols);
  const long depth = a.cols;
  const auto compute_tile = [&](long row, long col) {
    const Tile<T> tile =
        multiply_strips(&left[row * depth], &right[col * depth], depth);
    for (long j = 0; j < std::min(tile_cols, c.cols - col); ++j) {
      for (long i = 0; i < std::min(tile_rows, c.rows - row); ++i) {
        const T old = beta == 0 ? 0 : beta * static_cast<T>(c.get(row + i, col + j));
        c.set(row + i, col + j, alpha * tile.sums[j][i] + old);
      }
    }
  };
  // A band of b's columns stays in the cache while all of a passes by.
  constexpr long band = 32;
  for (long first = 0; first < c.cols; first += band) {
    for (long row = 0; row < c.rows; row += tile_rows) {
      for (long col = first; col < std::min(first + band, c.cols); col += tile_cols) {
        compute_tile(row, col);
      }
    }
  }
}

}  // namespace

std::size_t size_of(cudaDataType type) {
  if (type == CUDA_R_32F) return 4;
  return type == CUDA_R_64F ? 8 : 2;
}

Matrix matrix(const void* first, cudaDataType type, long rows, long cols,
              long leading) {
  return {
      static_cast<std::byte*>(const_cast<void*>(first)), type, rows, cols, 1, leading};
}

Matrix vector(const void* lowest, cudaDataType type, long count, long step) {
  Matrix column = matrix(lowest, type, count, 1, 0);
  column.down = step;
  return step < 0 && count > 0 ? column.moved_by((count - 1) * -step) : column;
}

Matrix Matrix::moved_by(long elements) const {
  Matrix moved = *this;
  moved.data += elements * static_cast<long>(size_of(type));
  return moved;
}

const std::byte* Matrix::lowest() const {
  return place_of(*this, down < 0 ? rows - 1 : 0, across < 0 ? cols - 1 : 0);
}

std::size_t Matrix::span() const {
  if (is_empty()) return 0;
  const long elements = (rows - 1) * std::abs(down) + (cols - 1) * std::abs(across) + 1;
  return std::min<std::size_t>(elements, SIZE_MAX / 8) * size_of(type);
}

double Matrix::get(long row, long col) const {
  const std::byte* place = place_of(*this, row, col);
  if (type == CUDA_R_32F) return load<float>(place);
  if (type == CUDA_R_64F) return load<double>(place);
  return widen(load<unsigned short>(place), fraction_bits(type));
}

void Matrix::set(long row, long col, double value) const {
  std::byte* place = place_of(*this, row, col);
  if (type == CUDA_R_32F) return store(place, static_cast<float>(value));
  if (type == CUDA_R_64F) return store(place, value);
  store(place, narrow(value, fraction_bits(type), Rounding::rn));
}

// Not the whole span: the gaps may belong to a matrix that another stream is using.
void Matrix::touch(Use use) const {
  if (down != 1 && across == 1) return transposed().touch(use);
  const long run = down == 1 ? rows : 1;
  for (long col = 0; col < cols; ++col) {
    for (long row = 0; row < rows; row += run) {
      stepwise_cpu::touch(place_of(*this, row, col), run * size_of(type), use);
    }
  }
}

void add(double alpha, const Matrix& a, double beta, const Matrix& b, const Matrix& c) {
  if (alpha != 0) a.touch(Use::read);
  if (beta != 0) b.touch(Use::read);
  c.touch(Use::write);
  for (long col = 0; col < c.cols; ++col) {
    for (long row = 0; row < c.rows; ++row) {
      const double first = alpha == 0 ? 0 : alpha * a.get(row, col);
      c.set(row, col, beta == 0 ? first : first + beta * b.get(row, col));
    }
  }
}

void multiply(double alpha, const Matrix& a, const Matrix& b, double beta,
              const Matrix& c) {
  if (alpha == 0 || a.cols == 0) return add(0, c, beta, c, c);
  a.touch(Use::read);
  b.touch(Use::read);
  if (beta != 0) c.touch(Use::read);
  c.touch(Use::write);
  if (c.type == CUDA_R_64F) return multiply_in(alpha, a, b, beta, c);
  multiply_in(static_cast<float>(alpha), a, b, static_cast<float>(beta), c);
}

}  // namespace stepwise_cpu::blas
