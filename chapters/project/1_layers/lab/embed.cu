// Project, milestone 1: a row of numbers for each character of the texts.
#include "lab/lab.hpp"
#include "lab/transformer.hpp"
#include "stepwise/grid.cuh"

// Keep your code in this namespace: the next milestone puts the five files together.
namespace embed {

// [answer]
//> // Your kernel goes here.
constexpr int threads = 256;

__global__ void look_up(const int* text, const float* characters,
                        const float* positions, float* x, Index rows, Index length,
                        Index width) {
  const Index i = Index{blockIdx.x} * threads + threadIdx.x;
  const Index row = i / width, col = i % width;
  if (row >= rows) return;
  x[i] = characters[text[row] * width + col] + positions[row % length * width + col];
}
// [/answer]

// text: [batch][length]    characters: [96][width]    positions: [128][width]
// x: [batch][length][width]
void launch(const int* text, const float* characters, const float* positions, float* x,
            Index batch, Index length, Index width, Workspace&) {
  // [answer]
  //> // Launch it here.
  const Index rows = batch * length;
  look_up<<<stepwise::blocks_for(rows * width, threads), threads>>>(
      text, characters, positions, x, rows, length, width);
  // [/answer]
  stepwise::check_launch();
}

}  // namespace embed

int main(int argc, char** argv) { return lab::run(argc, argv, embed::launch); }
