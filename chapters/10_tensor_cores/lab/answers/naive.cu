// A thread for each element of G, and no tensor core.
#include <cuda_fp16.h>

#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void gradient(const __half* d, const __half* x, float* g, Index m, Index n,
                         Index k, float factor) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= m * n) return;
  const Index row = i / n, col = i % n;
  float sum = 0;
  for (Index s = 0; s < k; ++s)
    sum += __half2float(d[s * m + row]) * __half2float(x[s * n + col]);
  g[i] = factor * sum;
}

void launch(const __half* d, const __half* x, float* g, Index m, Index n, Index k,
            float factor, Workspace&) {
  gradient<<<stepwise::blocks_for(m * n, 256), 256>>>(d, x, g, m, n, k, factor);
  stepwise::check_launch();
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
