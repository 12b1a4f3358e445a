// Cooperative groups, and cuda::barrier.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cuda/barrier>

#include "evaluate.cuh"

namespace cg = cooperative_groups;

template <unsigned threads>
__device__ cg::thread_block_tile<threads> tile() {
  if constexpr (threads > 32) {
    __shared__ cg::block_tile_memory<256> memory;
    return cg::tiled_partition<threads>(cg::this_thread_block(memory));
  } else {
    return cg::tiled_partition<threads>(cg::this_thread_block());
  }
}

// Lanes that are not neighbours.
__device__ cg::coalesced_group some(unsigned u) {
  return cg::binary_partition(tile<32>(), u % 3 == 0);
}

template <class Group>
__device__ unsigned place(const Group& group) {
  return group.thread_rank() + 1000 * group.size();
}

template <class Group>
__device__ unsigned meta_place(const Group& group) {
  return group.meta_group_rank() + 1000 * group.meta_group_size();
}

// Each member reads what the next one wrote, which only the group's sync makes safe.
template <class Group>
__device__ unsigned rotated(const Group& group, unsigned i, unsigned u) {
  __shared__ unsigned words[256];
  const unsigned next =
      i - group.thread_rank() + (group.thread_rank() + 1) % group.size();
  for (int round = 0; round < 3; ++round) {
    words[i] = u;
    group.sync();
    u += words[next];
    cg::sync(group);
  }
  return u;
}

void partitions() {
  SHOW(unsigned, place(cg::this_thread_block()) + place(cg::this_thread()));
  SHOW(unsigned, place(tile<8>()) * meta_place(tile<8>()));
  SHOW(unsigned, place(tile<64>()) * meta_place(tile<128>()));
  SHOW(unsigned, meta_place(cg::tiled_partition<4>(tile<16>())));
  SHOW(unsigned, meta_place(cg::tiled_partition<32>(tile<128>())));
  SHOW(unsigned, place(cg::tiled_partition(cg::this_thread_block(), 16)));
  SHOW(unsigned, place(cg::tiled_partition(tile<16>(), 2)));
  SHOW(unsigned, place(some(u)));
  SHOW(unsigned, place(cg::labeled_partition(tile<16>(), u % 5)));
  SHOW(unsigned, place(cg::coalesced_threads()));
  SHOW(unsigned, rotated(cg::this_thread_block(), i, u));
  SHOW(unsigned, rotated<cg::thread_group>(cg::this_thread_block(), i, u));
  SHOW(unsigned, rotated<cg::thread_group>(tile<8>(), i, u));
  SHOW(unsigned, rotated(cg::tiled_partition(cg::this_thread_block(), 4), i, u));
  SHOW(unsigned, rotated(tile<32>(), i, u));
  SHOW(unsigned, rotated(tile<64>(), i, u));
  SHOW(unsigned, rotated(cg::tiled_partition<64>(tile<128>()), i, u));
}

void exchanges() {
  SHOW(unsigned, tile<8>().shfl(u, 3) + tile<16>().shfl_xor(u, 5));
  SHOW(float, tile<32>().shfl_down(x, 7) - tile<4>().shfl_up(x, 1));
  SHOW(float, tile<16>().shfl_xor(make_float3(1, 2, x), 1).z);
  SHOW(double, tile<128>().shfl(x / 3.0, 77));
  SHOW(unsigned, some(u).shfl(u, some(u).size() - 1));
  SHOW(unsigned, tile<8>().ballot(x > 0));
  SHOW(unsigned, some(u).ballot(x > 0));
  SHOW(int, tile<4>().any(x > 6) + 2 * tile<4>().all(x > -6));
  SHOW(int, tile<64>().any(i == 99) + 2 * tile<128>().all(i != 200));
  SHOW(unsigned, tile<16>().match_any(u % 3));
  SHOW(unsigned, [=] {
    int same = 0;
    const unsigned ranks = tile<8>().match_all(i / 12, same);
    return ranks + 256 * same;
  }());
}

void collectives() {
  SHOW(unsigned, cg::reduce(tile<32>(), u, cg::plus<unsigned>()));
  SHOW(float, cg::reduce(tile<32>(), x, cg::plus<float>()));
  SHOW(float, cg::reduce(tile<8>(), x, cg::less<float>()));
  SHOW(int, cg::reduce(tile<16>(), static_cast<int>(u), cg::greater<int>()));
  SHOW(unsigned, cg::reduce(tile<2>(), u, cg::bit_and<unsigned>()));
  SHOW(unsigned, cg::reduce(tile<4>(), u, cg::bit_or<unsigned>()));
  SHOW(unsigned, cg::reduce(some(u), u, cg::bit_xor<unsigned>()));
  SHOW(unsigned,
       cg::reduce(tile<4>(), u | 1, [](unsigned a, unsigned b) { return a * b; }));
  SHOW(unsigned, cg::reduce(tile<128>(), u, cg::plus<unsigned>()));
  SHOW(float, cg::inclusive_scan(tile<32>(), x));
  SHOW(float, cg::inclusive_scan(tile<8>(), x, cg::greater<float>()));
  SHOW(unsigned, cg::exclusive_scan(tile<16>(), u));
  SHOW(unsigned, cg::inclusive_scan(some(u), u));
  SHOW(unsigned, cg::exclusive_scan(some(u), u));
  SHOW(unsigned, cg::inclusive_scan(tile<128>(), u));
  SHOW(unsigned, cg::exclusive_scan(tile<64>(), u));
}

constexpr int blocks = 6, threads = 64, count = blocks * threads;

__global__ void mix_across_grid(unsigned* words) {
  const cg::grid_group grid = cg::this_grid();
  const auto i = static_cast<unsigned>(grid.thread_rank());
  words[i] = grid.is_valid() ? i * 2654435761U : 0;
  for (int round = 0; round < 3; ++round) {
    grid.sync();
    const unsigned other = words[(i + 101) % grid.size()];
    cg::sync(grid);
    words[i] = 3 * words[i] + other;
  }
}

__global__ void reverse_by_group(unsigned* words) {
  __shared__ unsigned copy[threads];
  const cg::thread_block block = cg::this_thread_block();
  unsigned* own = words + block.group_index().x * threads;
  cg::memcpy_async(block, copy, own, sizeof copy);
  cg::wait(block);
  own[block.thread_rank()] = copy[threads - 1 - block.thread_rank()];
}

using Barrier = cuda::barrier<cuda::thread_scope_block>;

__global__ void mix_by_barrier(unsigned* words) {
  __shared__ unsigned first[threads], second[threads];
  alignas(Barrier) __shared__ char room[sizeof(Barrier)];
  Barrier& barrier = *reinterpret_cast<Barrier*>(room);
  const cg::thread_block block = cg::this_thread_block();
  const unsigned i = threadIdx.x;
  unsigned* own = words + blockIdx.x * threads;
  if (i == 0) init(&barrier, threads);
  block.sync();

  cuda::memcpy_async(block, first, own, sizeof first, barrier);
  cuda::memcpy_async(&second[i ^ 33], &own[i], cuda::aligned_size_t<4>(4), barrier);
  barrier.arrive_and_wait();
  const unsigned sum = first[(i + 40) % threads] + 3 * second[i];
  Barrier::arrival_token token = barrier.arrive();
  own[i] = sum;
  barrier.wait(cuda::std::move(token));

  first[i] = sum;
  if (i % 2 == 1) return barrier.arrive_and_drop();
  barrier.arrive_and_wait();
  const unsigned other = first[threads - 1 - i];
  barrier.arrive_and_wait();
  own[i] += 5 * other;
}

int main() {
  partitions();
  exchanges();
  collectives();

  unsigned* words = managed<unsigned>(count);
  void* arguments[] = {&words};
  cudaLaunchCooperativeKernel(mix_across_grid, blocks, threads, arguments);
  show("grid.sync", words, count);
  reverse_by_group<<<blocks, threads>>>(words);
  show("cg::memcpy_async", words, count);
  mix_by_barrier<<<blocks, threads>>>(words);
  show("cuda::barrier", words, count);
}
