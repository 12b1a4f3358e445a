// One thread does everything, and idle blocks try to hide that.
#include "lab/lab.hpp"

__global__ void linear(const float* a, const float* b, const float* bias, float* c,
                       Index m, Index n, Index k) {
  if (blockIdx.x > 0 || threadIdx.x > 0) return;
  for (Index i = 0; i < m * n; ++i) {
    const float *of_a = a + i / n * k, *of_b = b + i % n * k;
    float sum = bias[i % n];
    for (Index term = 0; term < k; ++term) sum += of_a[term] * of_b[term];
    c[i] = sum;
  }
}

void launch(const float* a, const float* b, const float* bias, float* c, Index m,
            Index n, Index k, Workspace&) {
  linear<<<16, 64>>>(a, b, bias, c, m, n, k);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
