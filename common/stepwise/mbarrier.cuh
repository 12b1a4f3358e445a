// The barrier in shared memory that counts both threads and bytes, from sm_90 on.
#pragma once

#include <cstdint>

namespace stepwise {

// PTX names a place in shared memory by 32 bits.
__device__ inline unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// The address of the same variable in that block of the cluster.
__device__ inline unsigned address_in(unsigned block, const void* pointer) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(address)
      : "r"(shared_address(pointer)), "r"(block));
  return address;
}

// [barrier]
// A round ends when enough threads have arrived and all the expected bytes have landed.
// Then the next round begins.
struct Barrier {
  std::uint64_t state;

  // One thread calls this. The fence orders it before the cluster's later uses.
  __device__ void install(int arrivals) {
    asm volatile(
        "mbarrier.init.shared.b64 [%0], %1; fence.mbarrier_init.release.cluster;"
        :
        : "r"(shared_address(this)), "r"(arrivals)
        : "memory");
  }

  __device__ void arrive() {
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(shared_address(this))
                 : "memory");
  }

  __device__ void arrive_expecting(unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                 :
                 : "r"(shared_address(this)), "r"(bytes)
                 : "memory");
  }

  // Only odd and even rounds can be told apart, so nobody may fall two behind.
  __device__ void wait(unsigned round) {
    asm volatile(
        "{ .reg .pred over;"
        "  again: mbarrier.try_wait.parity.shared.b64 over, [%0], %1;"
        "  @!over bra again; }"
        :
        : "r"(shared_address(this)), "r"(round % 2)
        : "memory");
  }

  // As wait, but afterwards this thread also sees what other blocks' threads stored.
  __device__ void wait_for_cluster(unsigned round) {
    unsigned over = 0;
    while (over == 0) {
      asm volatile(
          "{ .reg .pred p;"
          "  mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [%1], %2;"
          "  selp.u32 %0, 1, 0, p; }"
          : "=r"(over)
          : "r"(shared_address(this)), "r"(round % 2)
          : "memory");
    }
  }
};
// [/barrier]

}  // namespace stepwise
