// A thread for each pixel, so the stores are strided.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void turn(const float* images, float* turned, Index rows, Index cols) {
  const Index row = Index{blockIdx.y} * blockDim.y + threadIdx.y;
  const Index col = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index first = blockIdx.z * rows * cols;
  if (row < rows && col < cols)
    turned[first + col * rows + rows - 1 - row] = images[first + row * cols + col];
}

void launch(const float* images, float* turned, Index count, Index rows, Index cols,
            Workspace&) {
  const dim3 block(32, 8);
  dim3 grid = stepwise::grid_for(cols, rows, block);
  grid.z = count;
  turn<<<grid, block>>>(images, turned, rows, cols);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
