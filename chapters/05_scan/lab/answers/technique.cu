// The scan in three passes, over whole arrays of flags and sums.
#include "lab/lab.hpp"
#include "stepwise/block_scan.cuh"
#include "stepwise/grid.cuh"

__global__ void mark(const int* values, Index* heads, Index length) {
  const Index i = Index{blockIdx.x} * 256 + threadIdx.x;
  if (i < length) heads[i] = i == 0 || values[i] != values[i - 1];
}

__global__ void scan_tiles(Index* numbers, Index* totals, Index length) {
  const Index i = Index{blockIdx.x} * 256 + threadIdx.x;
  const Index own = i < length ? numbers[i] : 0;
  const Index sum = stepwise::block_exclusive_scan<256>(own) + own;
  if (i < length) numbers[i] = sum;
  if (threadIdx.x == 255) totals[blockIdx.x] = sum;
}

__global__ void add_earlier(Index* numbers, const Index* totals, Index length) {
  const Index i = Index{blockIdx.x} * 256 + threadIdx.x;
  if (blockIdx.x > 0 && i < length) numbers[i] += totals[blockIdx.x - 1];
}

void scan(Index* numbers, Index length, Workspace& workspace) {
  const unsigned blocks = stepwise::blocks_for(length, 256);
  auto* totals = workspace.take<Index>(blocks);
  scan_tiles<<<blocks, 256>>>(numbers, totals, length);
  if (blocks == 1) return;
  scan(totals, blocks, workspace);
  add_earlier<<<blocks, 256>>>(numbers, totals, length);
}

// numbers[i] counts the heads up to and including i.
__global__ void describe(const int* values, const Index* numbers, int* run_values,
                         Index* run_lengths, Index* run_count, Index length) {
  const Index i = Index{blockIdx.x} * 256 + threadIdx.x;
  if (i >= length) return;
  auto* own = reinterpret_cast<unsigned long long*>(&run_lengths[numbers[i] - 1]);
  if (i == 0 || values[i] != values[i - 1]) {
    run_values[numbers[i] - 1] = values[i];
    atomicAdd(own, 0ULL - i);
  }
  if (i + 1 == length || values[i] != values[i + 1]) atomicAdd(own, i + 1ULL);
  if (i + 1 == length) *run_count = numbers[i];
}

void launch(const int* values, int* run_values, Index* run_lengths, Index* run_count,
            Index length, Workspace& workspace) {
  const unsigned blocks = stepwise::blocks_for(length, 256);
  auto* numbers = workspace.take<Index>(length);
  mark<<<blocks, 256>>>(values, numbers, length);
  scan(numbers, length, workspace);
  stepwise::check(cudaMemsetAsync(run_lengths, 0, length * sizeof(Index)));
  describe<<<blocks, 256>>>(values, numbers, run_values, run_lengths, run_count,
                            length);
}

int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
