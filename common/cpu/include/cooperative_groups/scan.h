// Prefix sums over a tile or a coalesced group, in order of rank.
#pragma once
#pragma GCC system_header

#include "stepwise_cpu/collectives.h"

namespace cooperative_groups {

template <class Group, class T, class Combine = plus<T>>
__device__ T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  return details::scanned(group, value, combine);
}

// The first member gets zero, whatever the operation.
template <class Group, class T, class Combine = plus<T>>
__device__ T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  const T before = details::shifted(group, details::scanned(group, value, combine));
  return group.thread_rank() == 0 ? T{} : before;
}

}  // namespace cooperative_groups
