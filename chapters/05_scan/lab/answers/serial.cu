// One thread does everything.
#include "lab/lab.hpp"

__global__ void encode(const int* values, int* run_values, Index* run_lengths,
                       Index* run_count, Index length) {
  Index runs = 0;
  for (Index i = 0, start = 0; i < length; ++i) {
    if (i + 1 < length && values[i + 1] == values[i]) continue;
    run_values[runs] = values[i];
    run_lengths[runs++] = i + 1 - start;
    start = i + 1;
  }
  *run_count = runs;
}

void launch(const int* values, int* run_values, Index* run_lengths, Index* run_count,
            Index length, Workspace&) {
  encode<<<1, 1>>>(values, run_values, run_lengths, run_count, length);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
