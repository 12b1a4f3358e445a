// Shares out a tile of items among the threads of a one-dimensional block.
#pragma once

namespace stepwise {

// [items]
// Calls visit(i, j), where this thread's i-th item is item j of the tile. A thread's
// items lie a block's width apart, so that each access of a warp is coalesced.
template <int threads, int per_thread, class Visit>
__device__ void for_my_items(Visit visit) {
  for (int i = 0, j = threadIdx.x; i < per_thread; ++i, j += threads) visit(i, j);
}

// The same for a tile that holds only `count` items, as the last one may.
template <int threads, int per_thread, class Visit>
__device__ void for_my_items(int count, Visit visit) {
  for_my_items<threads, per_thread>([&](int i, int j) {
    if (j < count) visit(i, j);
  });
}
// [/items]

}  // namespace stepwise
