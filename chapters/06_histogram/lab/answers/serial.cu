// One thread does everything.
#include "lab/lab.hpp"

__global__ void count(const int* truth, const int* guess, unsigned* counts,
                      Index samples, Index classes) {
  for (Index i = 0; i < samples; ++i) {
    if (truth[i] >= 0) ++counts[truth[i] * classes + guess[i]];
  }
}

void launch(const int* truth, const int* guess, unsigned* counts, Index samples,
            Index classes, Workspace&) {
  stepwise::check(cudaMemsetAsync(counts, 0, classes * classes * sizeof(unsigned)));
  count<<<1, 1>>>(truth, guess, counts, samples, classes);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
