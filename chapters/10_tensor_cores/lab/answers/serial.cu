// One thread does everything.
#include <cuda_fp16.h>

#include "lab/lab.hpp"

__global__ void gradient(const __half* d, const __half* x, float* g, Index m, Index n,
                         Index k, float factor) {
  for (Index i = 0; i < m * n; ++i) {
    float sum = 0;
    for (Index s = 0; s < k; ++s)
      sum += __half2float(d[s * m + i / n]) * __half2float(x[s * n + i % n]);
    g[i] = factor * sum;
  }
}

void launch(const __half* d, const __half* x, float* g, Index m, Index n, Index k,
            float factor, Workspace&) {
  gradient<<<1, 1>>>(d, x, g, m, n, k, factor);
  stepwise::check_launch();
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
