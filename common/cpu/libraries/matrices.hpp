// The arithmetic behind cuBLAS. A vector is a matrix of one column.
#pragma once

#include <library_types.h>

#include <cstddef>

#include "runtime/observer.hpp"

namespace stepwise_cpu::blas {

std::size_t size_of(cudaDataType type);

struct Matrix {
  std::byte* data = nullptr;  // of the element (0, 0)
  cudaDataType type = CUDA_R_32F;
  long rows = 0, cols = 0;
  long down = 1, across = 0;  // the elements between one and its neighbour

  bool is_empty() const { return rows <= 0 || cols <= 0; }
  Matrix transposed() const { return {data, type, cols, rows, across, down}; }
  Matrix moved_by(long elements) const;

  // All the elements lie in the bytes from lowest() on.
  const std::byte* lowest() const;
  std::size_t span() const;

  // Only queued work may call these.
  double get(long row, long col) const;
  void set(long row, long col, double value) const;
  void touch(Use use) const;
};

Matrix matrix(const void* first, cudaDataType type, long rows, long cols, long leading);

// With a negative step, the vector runs backwards and ends at `lowest`.
Matrix vector(const void* lowest, cudaDataType type, long count, long step);

// c = alpha * a + beta * b, and c = alpha * a * b + beta * c. What is multiplied by
// zero is not read, so it may hold NaN.
void add(double alpha, const Matrix& a, double beta, const Matrix& b, const Matrix& c);
void multiply(double alpha, const Matrix& a, const Matrix& b, double beta,
              const Matrix& c);

}  // namespace stepwise_cpu::blas
