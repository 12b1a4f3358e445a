// The first milestone, with tiles in shared memory and one sum for each thread.
#pragma once

#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

namespace linear {

constexpr int tile = 16;

__global__ void multiply(const float* x, const float* weights, const float* bias,
                         float* y, Index rows, int inputs, int outputs) {
  __shared__ float xs[tile][tile], ws[tile][tile];
  const int across = threadIdx.x, down = threadIdx.y, col = blockIdx.y * tile + across;
  const Index row = Index{blockIdx.x} * tile + down;
  float sum = bias[col];
  for (int first = 0; first < inputs; first += tile) {
    xs[down][across] = row < rows ? x[row * inputs + first + across] : 0;
    ws[down][across] = weights[(first + down) * outputs + col];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += xs[down][k] * ws[k][across];
    __syncthreads();
  }
  if (row < rows) y[row * outputs + col] = sum;
}

void launch(const float* x, const float* weights, const float* bias, float* y,
            Index rows, Index inputs, Index outputs, Workspace&) {
  const dim3 grid(stepwise::blocks_for(rows, tile), outputs / tile);
  multiply<<<grid, dim3(tile, tile)>>>(x, weights, bias, y, rows, inputs, outputs);
}

}  // namespace linear
