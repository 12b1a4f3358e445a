// Tiles in shared memory, and still a thread for each element.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void linear(const float* a, const float* b, const float* bias, float* c,
                       Index m, Index n, Index k) {
  __shared__ float of_a[16][17], of_b[16][17];
  const int x = threadIdx.x, y = threadIdx.y;
  const Index row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
  const Index b_row = blockIdx.x * 16 + y;
  float sum = 0;
  for (Index first = 0; first < k; first += 16) {
    of_a[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    of_b[y][x] = b_row < n && first + x < k ? b[b_row * k + first + x] : 0;
    __syncthreads();
    for (int term = 0; term < 16; ++term) sum += of_a[y][term] * of_b[x][term];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum + bias[col];
}

void launch(const float* a, const float* b, const float* bias, float* c, Index m,
            Index n, Index k, Workspace&) {
  const dim3 block(16, 16);
  linear<<<stepwise::grid_for(n, m, block), block>>>(a, b, bias, c, m, n, k);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
