// A thread for each position, which walks along its row.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void add_rows(const int* tokens, const float* gradients, float* table,
                         Index count, Index width) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index token = i < count ? tokens[i] : -1;
  for (Index col = 0; col < width && token >= 0; ++col)
    atomicAdd(&table[token * width + col], gradients[i * width + col]);
}

void launch(const int* tokens, const float* gradients, float* table, Index count,
            Index words, Index width, Workspace&) {
  stepwise::check(cudaMemsetAsync(table, 0, words * width * sizeof(float)));
  add_rows<<<stepwise::blocks_for(count, 256), 256>>>(tokens, gradients, table, count,
                                                      width);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
