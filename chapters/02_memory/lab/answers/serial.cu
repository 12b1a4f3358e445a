// One thread does everything.
#include "lab/lab.hpp"

__global__ void turn(const float* images, float* turned, Index count, Index rows,
                     Index cols) {
  for (Index i = 0; i < count * rows * cols; ++i) {
    const Index image = i / (rows * cols), row = i / cols % rows, col = i % cols;
    turned[(image * cols + col) * rows + rows - 1 - row] = images[i];
  }
}

void launch(const float* images, float* turned, Index count, Index rows, Index cols,
            Workspace&) {
  turn<<<1, 1>>>(images, turned, count, rows, cols);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
