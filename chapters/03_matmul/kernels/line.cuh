// A product whose result is one row or one column. Each element of the large matrix is
// used once, so there is nothing to keep in a slab, and all that counts is to coalesce.
#pragma once

#include "edges.cuh"
#include "stepwise/slices.cuh"

// [kernel]
// A team for each sum. In both cases threadIdx.x runs along a row of the matrix.
template <bool one_row>
__global__ void times_vector(Reader matrix, const float* vector, float* sums,
                             stepwise::Slices slices) {
  const int team = one_row ? threadIdx.x : threadIdx.y;
  const int member = one_row ? threadIdx.y : threadIdx.x;
  const int members = one_row ? blockDim.y : blockDim.x;
  const Index count = one_row ? matrix.cols : matrix.rows;
  const Index i = Index{blockIdx.x} * (stepwise::team_block / members) + team;
  const Index end = i < count ? slices.end(one_row ? matrix.rows : matrix.cols) : 0;

  float sum = 0;
#pragma unroll 8
  for (Index k = slices.first() + member; k < end; k += members) {
    sum += vector[k] * matrix.data[one_row ? k * matrix.cols + i : i * matrix.cols + k];
  }
  sum = stepwise::team_sum(sum, team, member, members);
  if (member == 0 && i < count) sums[blockIdx.y * count + i] = sum;
}
// [/kernel]

// [launch]
template <bool one_row>
void multiply_vector(Reader matrix, const float* vector, float* c, Workspace& space) {
  using namespace stepwise;
  const Index count = one_row ? matrix.cols : matrix.rows;
  const Index k = one_row ? matrix.rows : matrix.cols;
  int members = members_for(k, one_row ? 4 : 32);
  while (team_block / members >= 2 * count) members *= 2;  // few sums, large teams
  const int teams = team_block / members;
  const unsigned blocks = blocks_for(count, teams);
  // Enough blocks to fill the card, if each member then has 64 terms.
  const Slices slices =
      slices_of(k, 8 * device().multiprocessors / blocks, 64 * members);
  float* sums = slices.count > 1 ? space.take<float>(slices.count * count) : c;
  const dim3 block = one_row ? dim3(teams, members) : dim3(members, teams);
  times_vector<one_row>
      <<<dim3(blocks, slices.count), block>>>(matrix, vector, sums, slices);
  check_launch();
  if (slices.count > 1) add_slices(sums, slices, count, c);
}
// [/launch]
