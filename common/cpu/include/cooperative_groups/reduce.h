// Combines one value from each member of a tile or a coalesced group, for all of them.
#pragma once
#pragma GCC system_header

#include "stepwise_cpu/collectives.h"

namespace cooperative_groups {

template <class Group, class T, class Combine>
__device__ T reduce(const Group& group, T value, Combine combine) {
  return details::reduced(group, value, combine);
}

}  // namespace cooperative_groups
