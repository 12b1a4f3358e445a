// One thread does everything.
#include "lab/lab.hpp"

__global__ void saxpy(float a, const float* x, float* y, Index height, Index width,
                      Index x_pitch, Index y_pitch) {
  for (Index row = 0; row < height; ++row) {
    for (Index col = 0; col < width; ++col)
      y[row * y_pitch + col] += a * x[row * x_pitch + col];
  }
}

void launch(float a, const float* x, float* y, Index height, Index width, Index x_pitch,
            Index y_pitch, Workspace&) {
  saxpy<<<1, 1>>>(a, x, y, height, width, x_pitch, y_pitch);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
