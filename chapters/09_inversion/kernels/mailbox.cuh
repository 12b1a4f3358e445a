// Messages between the blocks of a cluster, from registers to another's shared memory.
#pragma once

#include <cstdint>

__device__ inline unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// The address of the same variable in another block of the cluster.
__device__ inline unsigned address_in(unsigned block, const void* pointer) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(address)
      : "r"(shared_address(pointer)), "r"(block));
  return address;
}

// __syncthreads for all the blocks of a cluster.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// [doorbell]
// A barrier in shared memory that counts bytes as they arrive, round after round.
struct Doorbell {
  std::uint64_t state;

  // One thread, before any block sends.
  __device__ void install() {
    asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(shared_address(this))
                 : "memory");
  }

  // One thread in each round.
  __device__ void expect(unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                 :
                 : "r"(shared_address(this)), "r"(bytes)
                 : "memory");
  }

  // Each thread waits for this before it reads what has arrived.
  __device__ bool has_rung(unsigned round) {
    unsigned rung = 0;
    asm volatile(
        "{ .reg .pred p;"
        "  mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [%1], %2;"
        "  selp.u32 %0, 1, 0, p; }"
        : "=r"(rung)
        : "r"(shared_address(this)), "r"(round % 2)
        : "memory");
    return rung != 0;
  }
};
// [/doorbell]

// [send]
// Writes 16 bytes to `slot` in that block and tells its bell. Does not wait.
__device__ inline void send(unsigned block, double2* slot, double2 value,
                            Doorbell* bell) {
  asm volatile(
      "st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.f64"
      " [%0], {%1, %2}, [%3];"
      :
      : "r"(address_in(block, slot)), "d"(value.x), "d"(value.y),
        "r"(address_in(block, bell))
      : "memory");
}
// [/send]
