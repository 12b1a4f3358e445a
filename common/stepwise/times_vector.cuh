// A product whose result is one row or one column. Each element of the large matrix is
// used once, so there is nothing to keep in a slab, and all that counts is to coalesce.
#pragma once

#include "stepwise/slices.cuh"
#include "stepwise/workspace.hpp"

namespace stepwise {

// [kernel]
// A team for each of `count` sums. In both cases threadIdx.x runs along a row.
template <bool one_row, class T, class Sum>
__global__ void times_vector(const T* matrix, const T* vector, Sum* sums, Index count,
                             Index terms, Slices slices) {
  const int team = one_row ? threadIdx.x : threadIdx.y;
  const int member = one_row ? threadIdx.y : threadIdx.x;
  const int members = one_row ? blockDim.y : blockDim.x;
  const Index i = Index{blockIdx.x} * (team_block / members) + team;
  const Index end = i < count ? slices.end(terms) : 0;

  float sum = 0;
#pragma unroll 8
  for (Index k = slices.first() + member; k < end; k += members) {
    sum += float(vector[k]) * float(matrix[one_row ? k * count + i : i * terms + k]);
  }
  sum = team_sum(sum, team, member, members);
  if (member == 0 && i < count) sums[blockIdx.y * count + i] = Sum(sum);
}
// [/kernel]

// [launch]
template <bool one_row, class T>
void multiply_vector(const T* matrix, const T* vector, T* c, Index count, Index terms,
                     Workspace& space) {
  int members = members_for(terms, one_row ? 4 : 32);
  while (team_block / members >= 2 * count) members *= 2;  // few sums, large teams
  const int teams = team_block / members;
  const unsigned blocks = blocks_for(count, teams);
  // Enough blocks to half fill the card, if each member then has 64 terms.
  const Slices slices =
      slices_of(terms, 4 * device().multiprocessors / blocks, 64 * members);
  const dim3 grid(blocks, slices.count);
  const dim3 block = one_row ? dim3(teams, members) : dim3(members, teams);
  if (slices.count == 1) {
    times_vector<one_row><<<grid, block>>>(matrix, vector, c, count, terms, slices);
    return check_launch();
  }
  float* parts = space.take<float>(slices.count * count);
  times_vector<one_row><<<grid, block>>>(matrix, vector, parts, count, terms, slices);
  check_launch();
  add_slices(parts, slices, count, c);
}
// [/launch]

}  // namespace stepwise
