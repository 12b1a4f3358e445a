// One thread does everything.
#include "lab/lab.hpp"

__global__ void add_rows(const int* tokens, const float* gradients, float* table,
                         Index count, Index width) {
  for (Index i = 0; i < count; ++i) {
    for (Index col = 0; col < width && tokens[i] >= 0; ++col)
      table[tokens[i] * width + col] += gradients[i * width + col];
  }
}

void launch(const int* tokens, const float* gradients, float* table, Index count,
            Index words, Index width, Workspace&) {
  stepwise::check(cudaMemsetAsync(table, 0, words * width * sizeof(float)));
  add_rows<<<1, 1>>>(tokens, gradients, table, count, width);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
