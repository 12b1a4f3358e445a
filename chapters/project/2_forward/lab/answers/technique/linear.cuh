// The first milestone, with a patch of sums in each thread's registers. Nothing is
// fused.
#pragma once

#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

namespace linear {

constexpr int tile = 64, depth = 16, side = 16, patch = tile / side;

__global__ void multiply(const float* x, const float* weights, const float* bias,
                         float* y, Index rows, int inputs, int outputs) {
  __shared__ float xs[tile][depth + 1], ws[depth][tile];
  const int across = threadIdx.x, down = threadIdx.y, left = blockIdx.y * tile;
  const Index top = Index{blockIdx.x} * tile;
  float sums[patch][patch] = {};
  for (int first = 0; first < inputs; first += depth) {
    for (int i = 0; i < patch; ++i) {
      const int r = down + i * side, c = across + i * side;
      xs[r][across] = top + r < rows ? x[(top + r) * inputs + first + across] : 0;
      ws[down][c] =
          left + c < outputs ? weights[(first + down) * outputs + left + c] : 0;
    }
    __syncthreads();
    for (int k = 0; k < depth; ++k) {
      float of_x[patch], of_w[patch];
      for (int i = 0; i < patch; ++i) {
        of_x[i] = xs[down + i * side][k];
        of_w[i] = ws[k][across + i * side];
      }
      for (int i = 0; i < patch; ++i) {
        for (int j = 0; j < patch; ++j) sums[i][j] += of_x[i] * of_w[j];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < patch; ++i) {
    for (int j = 0; j < patch; ++j) {
      const Index row = top + down + i * side;
      const int col = left + across + j * side;
      if (row < rows && col < outputs) y[row * outputs + col] = sums[i][j] + bias[col];
    }
  }
}

void launch(const float* x, const float* weights, const float* bias, float* y,
            Index rows, Index inputs, Index outputs, Workspace&) {
  const dim3 grid(stepwise::blocks_for(rows, tile),
                  stepwise::blocks_for(outputs, tile));
  multiply<<<grid, dim3(side, side)>>>(x, weights, bias, y, rows, inputs, outputs);
}

}  // namespace linear
