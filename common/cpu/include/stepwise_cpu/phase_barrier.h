// A barrier in memory, for any number of threads. It is made of fences and atomics, as
// a programmer might make it, and so the checker knows what it orders.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

namespace stepwise_cpu {

// A look at a word that the checker and the profiler do not see.
__device__ unsigned long long peek(const unsigned long long* word);

// Makes the next loop_trip let other threads run.
__device__ void lose_patience();

// One word holds three numbers: how many phases have ended, how many arrivals end a
// phase, and how many of those are still to come.
class PhaseBarrier {
 public:
  using Word = unsigned long long;

  __host__ __device__ void reset(Word expected) {
    word_ = expected * one_expected + expected;
  }

  // Returns the phase. The last to arrive calls `complete`, and begins the next one.
  template <class Complete>
  __device__ Word arrive(Word count, bool beyond_block, Complete complete) {
    fence(beyond_block);
    const Word old = atomicAdd(&word_, -count);
    if (old % one_expected == count) {
      complete();
      fence(beyond_block);
      atomicAdd(&word_, one_phase + old % one_phase / one_expected);
    }
    return old / one_phase;
  }

  __device__ void expect_one_less() { atomicAdd(&word_, -one_expected); }

  __device__ Word phase() const { return peek(&word_) / one_phase; }

  // Only the last look is shown to the checker, for which each one is much work.
  __device__ void wait(Word phase_of_arrival) const {
    while (phase() == phase_of_arrival) {
      lose_patience();
      loop_trip();
    }
    [[maybe_unused]] const Word seen = static_cast<const volatile Word&>(word_);
  }

 private:
  static constexpr Word one_expected = Word{1} << 20, one_phase = Word{1} << 40;

  __device__ static void fence(bool beyond_block) {
    beyond_block ? __threadfence() : __threadfence_block();
  }

  Word word_;
};

}  // namespace stepwise_cpu
