// Hopper's barrier in shared memory, which counts both threads and bytes.
#pragma once

#include <cstdint>

#include "box.cuh"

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
};
// [/barrier]
