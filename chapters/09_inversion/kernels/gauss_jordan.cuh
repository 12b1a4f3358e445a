// Gauss-Jordan elimination on [A | I], as it is done by hand. Its functions have the
// names that they have in much of the code that you will meet elsewhere.
#pragma once

#include "stepwise/device_buffer.hpp"
#include "stepwise/grid.cuh"
#include "stepwise/matrix.hpp"

using stepwise::Index;

constexpr int row_threads = 128;  // a block walks along one row

// [ends]
// A block for each row. The augmented matrix is rows x (2 * cols).
__global__ void augmentMatrixKernel(double* augmented, const double* input, Index rows,
                                    Index cols) {
  const Index row = blockIdx.x;
  if (row >= rows) return;
  for (Index col = threadIdx.x; col < cols; col += blockDim.x) {
    augmented[row * 2 * cols + col] = input[row * cols + col];
    augmented[row * 2 * cols + cols + col] = col == row ? 1 : 0;
  }
}

__global__ void getInverseMatrixKernel(const double* augmented, double* inverse,
                                       Index rows, Index cols) {
  const Index row = blockIdx.x;
  if (row >= rows) return;
  for (Index col = threadIdx.x; col < cols; col += blockDim.x) {
    inverse[row * cols + col] = augmented[row * 2 * cols + cols + col];
  }
}
// [/ends]

// [kernels]
// One block adds row rowId2 to row rowId1.
__global__ void harnessZeroKernel(double* augmented, Index rowId1, Index rowId2,
                                  Index size) {
  for (Index col = threadIdx.x; col < 2 * size; col += blockDim.x) {
    augmented[rowId1 * 2 * size + col] += augmented[rowId2 * 2 * size + col];
  }
}

// One block divides the pivot row by the pivot.
__global__ void computeRowsKernel(double* augmented, Index rowId, Index size) {
  double* row = augmented + rowId * 2 * size;
  const double pivot = row[rowId];
  __syncthreads();  // all have read the pivot before one of them makes it 1
  for (Index col = threadIdx.x; col < 2 * size; col += blockDim.x) row[col] /= pivot;
}

// A block for each row subtracts the multiple of the pivot row that clears the column.
__global__ void computeColsKernel(double* augmented, Index colId, Index size) {
  if (blockIdx.x == colId) return;
  const double* pivot_row = augmented + colId * 2 * size;
  double* row = augmented + Index{blockIdx.x} * 2 * size;
  const double multiplier = row[colId];
  __syncthreads();  // all have read the multiplier before one of them makes it 0
  for (Index col = threadIdx.x; col < 2 * size; col += blockDim.x) {
    row[col] -= multiplier * pivot_row[col];
  }
}
// [/kernels]

// [loop]
// The first row from k on with something in column k, or k if there is none.
inline Index first_nonzero_row(const double* augmented, Index k, Index n) {
  for (Index row = k; row < n; ++row) {
    double value = 0;
    stepwise::check(cudaMemcpy(&value, augmented + row * 2 * n + k, sizeof(double),
                               cudaMemcpyDeviceToHost));
    if (value != 0) return row;
  }
  return k;
}

// All three are device pointers.
inline void gauss_jordan(const double* input, double* augmented, double* inverse,
                         Index n) {
  const unsigned rows = stepwise::blocks_for(n, 1);
  augmentMatrixKernel<<<rows, row_threads>>>(augmented, input, n, n);
  for (Index k = 0; k < n; ++k) {
    const Index donor = first_nonzero_row(augmented, k, n);
    if (donor != k) harnessZeroKernel<<<1, row_threads>>>(augmented, k, donor, n);
    computeRowsKernel<<<1, row_threads>>>(augmented, k, n);
    computeColsKernel<<<rows, row_threads>>>(augmented, k, n);
    stepwise::check_launch();
  }
  getInverseMatrixKernel<<<rows, row_threads>>>(augmented, inverse, n, n);
  stepwise::check_launch();
}
// [/loop]

// [host]
// `input` is a row-major matrix on the host. Nothing here notices a singular matrix or
// a tiny pivot, so the caller must check the result.
inline stepwise::Matrix<double> gpuMatrixInverse(const double* input, Index rows,
                                                 Index cols) {
  using namespace stepwise;
  if (rows != cols) {
    throw InputError("a " + shape_text(rows, cols) + " matrix is not square");
  }
  DeviceBuffer<double> matrix(rows, cols), augmented(rows, 2 * cols);
  check(cudaMemcpy(matrix.data(), input, matrix.bytes(), cudaMemcpyHostToDevice));
  gauss_jordan(matrix.data(), augmented.data(), matrix.data(), rows);
  Matrix<double> inverse(rows, cols);
  matrix.download(inverse);
  return inverse;
}
// [/host]
