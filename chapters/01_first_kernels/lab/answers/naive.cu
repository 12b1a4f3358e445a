// One block strides over the whole image.
#include "lab/lab.hpp"

__global__ void saxpy(float a, const float* x, float* y, Index height, Index width,
                      Index x_pitch, Index y_pitch) {
  for (Index i = threadIdx.x; i < height * width; i += blockDim.x) {
    const Index row = i / width, col = i % width;
    y[row * y_pitch + col] += a * x[row * x_pitch + col];
  }
}

void launch(float a, const float* x, float* y, Index height, Index width, Index x_pitch,
            Index y_pitch, Workspace&) {
  saxpy<<<1, 256>>>(a, x, y, height, width, x_pitch, y_pitch);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
