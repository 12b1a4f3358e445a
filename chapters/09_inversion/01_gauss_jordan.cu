// The classroom algorithm. It takes each pivot as it comes, unless that is zero.
// Needs: size at most 4096
#include "inversion.hpp"
#include "kernels/gauss_jordan.cuh"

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
  divide_row(augmented + rowId * 2 * size, rowId, 2 * size);
}

// A block for each row clears the column.
__global__ void computeColsKernel(double* augmented, Index colId, Index size) {
  if (blockIdx.x == colId) return;
  const double* pivot_row = augmented + colId * 2 * size;
  clear_entry(augmented + Index{blockIdx.x} * 2 * size, pivot_row, colId, 2 * size);
}
// [/kernels]

// [launch]
// The first row from k on with something in column k, or k if there is none.
Index first_nonzero_row(const double* augmented, Index k, Index n) {
  for (Index row = k; row < n; ++row) {
    double value = 0;
    stepwise::check(cudaMemcpy(&value, augmented + row * 2 * n + k, sizeof(double),
                               cudaMemcpyDeviceToHost));
    if (value != 0) return row;
  }
  return k;
}

void launch(const double* a, double* inverse, Index n, Workspace& workspace) {
  double* augmented = workspace.take<double>(2 * n * n);
  const unsigned rows = stepwise::blocks_for(n, 1);
  augmentMatrixKernel<<<rows, row_threads>>>(augmented, a, n, n);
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
// [/launch]

int main(int argc, char** argv) {
  return inversion::run(argc, argv, launch, inversion::Pivots::as_they_come);
}
