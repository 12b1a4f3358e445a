// Project, milestone 1: brings each row to a standard size.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/block_sum.cuh"
#include "stepwise/grid.cuh"

// Keep your code in this namespace: the next milestone puts the five files together.
namespace layer_norm {

// [answer]
//> // Your kernel goes here.
constexpr int warps = 4;  // in a block. Each takes a row

__global__ void normalise(const float* x, const float* gain, const float* bias,
                          float* y, Index rows, int width) {
  const Index row = Index{blockIdx.x} * warps + threadIdx.x / 32;
  if (row >= rows) return;  // a whole warp leaves, so the shuffles are safe
  const int lane = threadIdx.x % 32;
  const float* from = x + row * width;

  float sum = 0;
  for (int col = lane; col < width; col += 32) sum += from[col];
  const float mean = stepwise::warp_sum(sum) / width;

  float squares = 0;
  for (int col = lane; col < width; col += 32)
    squares += (from[col] - mean) * (from[col] - mean);
  const float scale = rsqrtf(stepwise::warp_sum(squares) / width + lab::epsilon);

  for (int col = lane; col < width; col += 32)
    y[row * width + col] = (from[col] - mean) * scale * gain[col] + bias[col];
}
// [/answer]

// x and y: [rows][width]    gain and bias: [width]
void launch(const float* x, const float* gain, const float* bias, float* y, Index rows,
            Index width, Workspace&) {
  // [answer]
  //> // Launch it here.
  normalise<<<stepwise::blocks_for(rows, warps), 32 * warps>>>(x, gain, bias, y, rows,
                                                               width);
  // [/answer]
  stepwise::check_launch();
}

}  // namespace layer_norm

int main(int argc, char** argv) { return lab::run(argc, argv, layer_norm::launch); }
