// A group's reductions and scans. Inside a warp they combine values in the order that
// CUDA's do, so that sums of floats round alike.
#pragma once
#pragma GCC system_header

#include "cooperative_groups.h"

namespace cooperative_groups {

// Unlike the standard library's, `less` and `greater` return one of the two values.
#define STEPWISE_OPERATION(name, value)                       \
  template <class T>                                          \
  struct name {                                               \
    __device__ T operator()(T a, T b) const { return value; } \
  };
STEPWISE_OPERATION(plus, a + b)
STEPWISE_OPERATION(less, b < a ? b : a)
STEPWISE_OPERATION(greater, a < b ? b : a)
STEPWISE_OPERATION(bit_and, (a & b))
STEPWISE_OPERATION(bit_or, a | b)
STEPWISE_OPERATION(bit_xor, a ^ b)
#undef STEPWISE_OPERATION

namespace details {

template <class Group, class T, class Combine>
__device__ T scanned_in_warp(const Group& group, T value, Combine& combine) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(value, earlier);
  }
  return value;
}

template <class Group, class T, class Combine>
__device__ T scanned(const Group& group, T value, Combine& combine) {
  if constexpr (std::is_base_of_v<Lanes, Group>) {
    return scanned_in_warp(group, value, combine);
  } else {
    value = scanned_in_warp(NarrowTile<32>(), value, combine);
    const NarrowTile<Group::warps> totals;  // each lane stands for one warp
    const T up_to =
        scanned_in_warp(totals, group.from_warp(value, 31, lane()), combine);
    const unsigned warp = group.thread_rank() / 32;
    return warp == 0 ? value : T(combine(totals.shfl(up_to, warp - 1), value));
  }
}

// The value of the thread one rank lower.
template <class Group, class T>
__device__ T shifted(const Group& group, T value) {
  if constexpr (std::is_base_of_v<Lanes, Group>) {
    return group.shfl_up(value, 1);
  } else {
    const T across = group.from_warp(value, 31, group.thread_rank() / 32 - 1);
    const T within = NarrowTile<32>().shfl_up(value, 1);
    return lane() == 0 ? across : within;
  }
}

template <unsigned threads, class T, class Combine>
__device__ T reduced(const NarrowTile<threads>& tile, T value, Combine& combine) {
  for (unsigned flip = threads / 2; flip > 0; flip /= 2)
    value = combine(value, tile.shfl_xor(value, flip));
  return value;
}

template <unsigned threads, class T, class Combine>
__device__ T reduced(const WideTile<threads>& tile, T value, Combine& combine) {
  value = reduced(NarrowTile<32>(), value, combine);
  return reduced(NarrowTile<threads / 32>(), tile.from_warp(value, 0, lane()), combine);
}

template <class T, class Combine>
__device__ T reduced(const coalesced_group& group, T value, Combine& combine) {
  if (group.size() == 32) return reduced(NarrowTile<32>(), value, combine);
  return group.shfl(scanned_in_warp(group, value, combine), group.size() - 1);
}

}  // namespace details
}  // namespace cooperative_groups
