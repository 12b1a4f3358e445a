// A thread for each element of the gradients.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void add_rows(const int* tokens, const float* gradients, float* table,
                         Index count, Index width) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index token = i < count * width ? tokens[i / width] : -1;
  if (token >= 0) atomicAdd(&table[token * width + i % width], gradients[i]);
}

void launch(const int* tokens, const float* gradients, float* table, Index count,
            Index words, Index width, Workspace&) {
  stepwise::check(cudaMemsetAsync(table, 0, words * width * sizeof(float)));
  add_rows<<<stepwise::blocks_for(count * width, 256), 256>>>(tokens, gradients, table,
                                                              count, width);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
