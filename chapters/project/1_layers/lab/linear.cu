// Project, milestone 1: y = x * weights + bias.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/grid.cuh"

// Keep your code in this namespace: the next milestone puts the five files together.
namespace linear {

// [answer]
//> // Your kernel goes here.
constexpr int threads = 256;

// Neighbouring lanes take neighbouring columns, so they read the weights coalesced.
__global__ void multiply(const float* x, const float* weights, const float* bias,
                         float* y, Index rows, int inputs, int outputs) {
  const Index i = Index{blockIdx.x} * threads + threadIdx.x;
  const Index row = i / outputs;
  const int col = i % outputs;
  if (row >= rows) return;
  float sum = bias[col];
  for (int k = 0; k < inputs; ++k)
    sum += x[row * inputs + k] * weights[k * outputs + col];
  y[i] = sum;
}
// [/answer]

// x: [rows][inputs]    weights: [inputs][outputs]    bias: [outputs]
// y: [rows][outputs]
void launch(const float* x, const float* weights, const float* bias, float* y,
            Index rows, Index inputs, Index outputs, Workspace&) {
  // [answer]
  //> // Launch it here.
  const unsigned blocks = stepwise::blocks_for(rows * outputs, threads);
  multiply<<<blocks, threads>>>(x, weights, bias, y, rows, inputs, outputs);
  // [/answer]
  stepwise::check_launch();
}

}  // namespace linear

int main(int argc, char** argv) { return lab::run(argc, argv, linear::launch); }
