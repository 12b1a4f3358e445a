// Cooperative groups. They are built on the barriers, shuffles, fences and atomics that
// any kernel can call, so the checker and the profiler need to know nothing of them.
#pragma once
#pragma GCC system_header

#ifdef __CUDACC__  // a .cpp file may include this by way of a shared header
#include "stepwise_cpu/groups.h"
#include "stepwise_cpu/tiles.h"

namespace cooperative_groups {

template <class Group>
__device__ STEPWISE_INLINE void sync(const Group& group) {
  group.sync();
}
template <class Group>
__device__ auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
__device__ auto group_size(const Group& group) {
  return group.num_threads();
}

__device__ inline thread_group tiled_partition(const thread_group& parent,
                                               unsigned size) {
  return details::Lanes::part_of(parent, size);
}
__device__ inline coalesced_group tiled_partition(const coalesced_group& parent,
                                                  unsigned size) {
  return coalesced_group(details::Lanes::part_of(parent, size));
}

template <class Label>
__device__ coalesced_group labeled_partition(const details::Lanes& parent,
                                             Label label) {
  if constexpr (std::is_pointer_v<Label>) {
    return coalesced_group(parent.labelled(reinterpret_cast<std::size_t>(label)));
  } else {
    return coalesced_group(parent.labelled(label));
  }
}
__device__ inline coalesced_group binary_partition(const details::Lanes& parent,
                                                   bool predicate) {
  return coalesced_group(parent.halved(predicate));
}

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group& group, Function&& function,
                           Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

}  // namespace cooperative_groups
#endif
