// Messages between the blocks of a cluster, from registers to another's shared memory.
#pragma once

#include "stepwise/mbarrier.cuh"

using stepwise::address_in, stepwise::Barrier;

// __syncthreads for all the blocks of a cluster.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// [send]
// Writes 16 bytes to `slot` in that block, counted at its `landed`. Does not wait.
__device__ inline void send(unsigned block, double2* slot, double2 value,
                            Barrier* landed) {
  asm volatile(
      "st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.f64"
      " [%0], {%1, %2}, [%3];"
      :
      : "r"(address_in(block, slot)), "d"(value.x), "d"(value.y),
        "r"(address_in(block, landed))
      : "memory");
}
// [/send]
