// thread_block_tile: a run of a block's threads, whose length the compiler knows.
#pragma once
#pragma GCC system_header

#include "stepwise_cpu/groups.h"
#include "stepwise_cpu/phase_barrier.h"

namespace cooperative_groups {
namespace details {

template <unsigned threads>
struct TileSize {
  static_assert(threads > 0 && threads <= 1024 && (threads & (threads - 1)) == 0,
                "a tile's size must be a power of two, at most 1024");

  __device__ static unsigned thread_rank() { return rank_in_block() % threads; }
  __device__ static constexpr unsigned num_threads() { return threads; }
  __device__ static constexpr unsigned size() { return threads; }
};

// A tile inside one warp.
template <unsigned threads>
class NarrowTile : public Lanes, public TileSize<threads> {
 public:
  using TileSize<threads>::thread_rank;
  using TileSize<threads>::num_threads;
  using TileSize<threads>::size;

  __device__ explicit NarrowTile(unsigned meta_rank = 0, unsigned meta_size = 1)
      : Lanes(lanes_below(threads) << lane() / threads * threads, meta_rank,
              meta_size) {}

#define STEPWISE_TILE_SHUFFLE(name, Operand)                         \
  template <class T>                                                 \
  __device__ T name(T value, Operand operand) const {                \
    return in_words(value, [&] __device__(unsigned long long word) { \
      return __##name##_sync(mask_, word, operand, threads);         \
    });                                                              \
  }
  STEPWISE_TILE_SHUFFLE(shfl, int)
  STEPWISE_TILE_SHUFFLE(shfl_up, unsigned)
  STEPWISE_TILE_SHUFFLE(shfl_down, unsigned)
  STEPWISE_TILE_SHUFFLE(shfl_xor, unsigned)
#undef STEPWISE_TILE_SHUFFLE
};

// What the warps of wider tiles talk through. The runtime keeps one for each block,
// apart from the shared memory that the program declares.
struct TileMemory {
  stepwise_cpu::PhaseBarrier barriers[32];  // one for each tile of each size
  unsigned long long offers[32];            // one for each warp
};
__device__ void* tile_memory(std::size_t bytes);

// A tile of several warps.
template <unsigned threads>
class WideTile : public TileSize<threads> {
 public:
  static constexpr unsigned warps = threads / 32;

  __device__ WideTile(unsigned meta_rank, unsigned meta_size)
      : meta_rank_(meta_rank), meta_size_(meta_size) {}

  // The first barrier waits for whoever still uses an earlier tile of this size.
  template <class Parent>
  __device__ static void prepare(const Parent& parent) {
    if (!has_tile_memory(parent)) {
      refuse(
          "a tile of more than 32 threads needs this_thread_block(memory), with a "
          "__shared__ block_tile_memory; or add -arch=sm_80");
    }
    if (parent.size() % threads != 0)
      refuse("a tile of more than 32 threads must divide its block evenly");
    parent.sync();
    if (rank_in_block() % threads == 0) barrier().reset(warps);
    parent.sync();
  }

  __device__ unsigned meta_group_rank() const { return meta_rank_; }
  __device__ unsigned meta_group_size() const { return meta_size_; }

  __device__ void sync() const {
    __syncwarp();
    if (lane() == 0) barrier().wait(barrier().arrive(1, false, [] __device__ {}));
    __syncwarp();
  }

  template <class T>
  __device__ T shfl(T value, unsigned rank) const {
    return from_warp(value, rank % 32, rank / 32);
  }
  __device__ int any(int predicate) const {
    return __any_sync(~0U, from_warp(__any_sync(~0U, predicate), 0, lane()));
  }
  __device__ int all(int predicate) const { return !any(!predicate); }

  // In each warp the lane `speaker` offers its value. Returns that of the tile's
  // `warp`.
  template <class T>
  __device__ T from_warp(T value, unsigned speaker, unsigned warp) const {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= 8,
                  "a tile of more than 32 threads exchanges at most 8 bytes");
    unsigned long long* offers = memory().offers + rank_in_block() / threads * warps;
    unsigned long long word = 0;
    __builtin_memcpy(&word, &value, sizeof value);
    if (lane() == speaker) offers[this->thread_rank() / 32] = word;
    sync();
    word = offers[warp % warps];
    sync();  // nobody offers again until all have read
    __builtin_memcpy(&value, &word, sizeof value);
    return value;
  }

 private:
  __device__ static TileMemory& memory() {
    return *static_cast<TileMemory*>(tile_memory(sizeof(TileMemory)));
  }

  // Numbered as in a heap: 1 for the tile of 1024, 2 and 3 for those of 512, and so on.
  __device__ static stepwise_cpu::PhaseBarrier& barrier() {
    return memory().barriers[(1024 + rank_in_block()) / threads];
  }

  unsigned meta_rank_, meta_size_;

  __device__ friend bool has_tile_memory(const WideTile&) { return true; }
};

template <unsigned threads>
using Tile = std::conditional_t<(threads > 32), WideTile<threads>, NarrowTile<threads>>;

}  // namespace details

template <unsigned threads, class Parent = void>
class thread_block_tile : public details::Tile<threads> {
  using Base = details::Tile<threads>;

 public:
  __device__ explicit thread_block_tile(const Base& tile) : Base(tile) {}

  // A tile may forget what it was cut from.
  template <class Known, class Own = Parent,
            class = std::enable_if_t<std::is_void_v<Own>>>
  __device__ thread_block_tile(const thread_block_tile<threads, Known>& tile)
      : Base(tile) {}
};

template <unsigned threads, class Parent>
__device__ thread_block_tile<threads, Parent> tiled_partition(const Parent& parent) {
  if constexpr (!std::is_same_v<Parent, thread_block>) {
    static_assert(threads < Parent::size(),
                  "a tile is cut from a block or a larger tile");
  }
  if constexpr (threads > 32) details::WideTile<threads>::prepare(parent);
  return thread_block_tile<threads, Parent>(details::Tile<threads>(
      parent.thread_rank() / threads, (parent.size() + threads - 1) / threads));
}

__device__ inline thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(details::NarrowTile<1>());
}

}  // namespace cooperative_groups
