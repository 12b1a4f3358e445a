// A thread for each pixel. threadIdx.x chooses the row, which chapter 1 allows.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void saxpy(float a, const float* x, float* y, Index height, Index width,
                      Index x_pitch, Index y_pitch) {
  const Index row = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index col = Index{blockIdx.y} * blockDim.y + threadIdx.y;
  if (row < height && col < width) y[row * y_pitch + col] += a * x[row * x_pitch + col];
}

void launch(float a, const float* x, float* y, Index height, Index width, Index x_pitch,
            Index y_pitch, Workspace&) {
  const dim3 block(32, 8);
  saxpy<<<stepwise::grid_for(height, width, block), block>>>(a, x, y, height, width,
                                                             x_pitch, y_pitch);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
