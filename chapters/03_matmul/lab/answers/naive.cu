// A thread for each element.
#include "lab/lab.hpp"
#include "stepwise/grid.cuh"

__global__ void linear(const float* a, const float* b, const float* bias, float* c,
                       Index m, Index n, Index k) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= m * n) return;
  const float *of_a = a + i / n * k, *of_b = b + i % n * k;
  float sum = bias[i % n];
  for (Index term = 0; term < k; ++term) sum += of_a[term] * of_b[term];
  c[i] = sum;
}

void launch(const float* a, const float* b, const float* bias, float* c, Index m,
            Index n, Index k, Workspace&) {
  linear<<<stepwise::blocks_for(m * n, 256), 256>>>(a, b, bias, c, m, n, k);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
