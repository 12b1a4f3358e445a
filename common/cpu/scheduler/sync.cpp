// Barriers, fences, shuffles and votes, as a kernel calls them.
#include "stepwise_cpu/sync.h"

#include <atomic>
#include <chrono>
#include <cstring>
#include <ctime>

#include "reports/names.hpp"
#include "runtime/errors.hpp"
#include "scheduler/block.hpp"
#include "scheduler/warp.hpp"

using namespace stepwise_cpu;

namespace {

// Lanes meet only if they name the same one of these, by its address.
const char* const a_shuffle = "a shuffle";
const char* const a_vote = "a vote";
const char* const a_match = "a match";
const char* const a_reduction = "a reduction";

const Block& barrier(int predicate, Address code) {
  Thread& thread = this_thread();
  thread.predicate = predicate;
  suspend(thread, State::at_barrier, code);
  return *thread.block;
}

void fence(bool beyond_block, Address code) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  observer().fence(this_thread(), beyond_block);
  note_trip(this_thread(), code);
}

template <class T>
Meeting meet(const char* function, unsigned mask, T value, Address code,
             State state = State::at_meeting) {
  Thread& thread = this_thread();
  if (!has_lane(mask, thread.lane())) {
    observer().bad_operands(thread, code,
                            std::string("a lane calls ") + function +
                                " with a mask that leaves that lane out");
  }
  Meeting meeting{function, mask};
  std::memcpy(&meeting.offered, &value, sizeof value);
  thread.meeting = &meeting;
  suspend(thread, state, code);
  thread.meeting = nullptr;
  return meeting;
}

template <class T>
T value_of(const Meeting& meeting, unsigned lane) {
  T value{};
  std::memcpy(&value, &meeting.values[lane], sizeof value);
  return value;
}

// The lanes that came and offered exactly these bits.
unsigned offering(const Meeting& meeting, std::uint64_t bits) {
  unsigned lanes = 0;
  for_lanes(meeting.present, [&](unsigned lane) {
    if (meeting.values[lane] == bits) lanes |= 1U << lane;
  });
  return lanes;
}

enum class Shuffle : char { direct, up, down, butterfly };

// The warp is cut into groups of `width`. A lane with no source keeps its own value.
template <class T>
T shuffle(Shuffle how, unsigned mask, T value, unsigned operand, int width,
          Address code) {
  const auto lane = static_cast<int>(this_thread().lane());
  if (width < 1 || width > 32 || (width & (width - 1)) != 0) {
    observer().bad_operands(this_thread(), code,
                            "a shuffle's width must be a power of two, at most 32");
    width = 32;
  }
  const int first = lane / width * width;
  const auto amount = static_cast<int>(operand % 32);
  int source = first + amount % width;
  if (how == Shuffle::up) source = lane - amount >= first ? lane - amount : lane;
  if (how == Shuffle::down) source = lane + amount;
  if (how == Shuffle::butterfly) source = lane ^ amount;
  if (source >= first + width) source = lane;
  const Meeting meeting = meet(a_shuffle, mask, value, code);
  if (!has_lane(meeting.present, source))
    observer().shuffle_from_absent_lane(this_thread(), code);
  return value_of<T>(meeting, source);
}

template <class T>
unsigned match_all(unsigned mask, T value, int* all_equal, Address code) {
  const Meeting meeting = meet(a_match, mask, value, code);
  *all_equal = offering(meeting, meeting.offered) == meeting.present ? 1 : 0;
  return *all_equal != 0 ? meeting.present : 0;
}

template <class T, class Combine>
T reduce(unsigned mask, T value, Address code, Combine combine) {
  const Meeting meeting = meet(a_reduction, mask, value, code);
  for_lanes(meeting.present & ~(1U << this_thread().lane()), [&](unsigned lane) {
    value = static_cast<T>(combine(value, value_of<T>(meeting, lane)));
  });
  return value;
}

unsigned voting(bool answer, unsigned mask, int predicate, Address code) {
  return offering(meet(a_vote, mask, predicate != 0, code), answer ? 1 : 0);
}

}  // namespace

Meeting stepwise_cpu::meet_warp(const char* function, const void* offered,
                                Address code) {
  return meet(function, ~0U, reinterpret_cast<std::uintptr_t>(offered), code);
}

void __syncthreads() { barrier(0, CALLER); }
int __syncthreads_count(int predicate) { return barrier(predicate, CALLER).agreed; }
int __syncthreads_or(int predicate) { return barrier(predicate, CALLER).agreed > 0; }
int __syncthreads_and(int predicate) {
  const Block& block = barrier(predicate, CALLER);
  return block.agreed == block.arrived;
}

void __threadfence_block() { fence(false, CALLER); }
void __threadfence() { fence(true, CALLER); }
void __threadfence_system() { fence(true, CALLER); }
void __nanosleep(unsigned) { note_poll(this_thread(), CALLER); }

// A loop that waits for the clock is no deadlock.
long long clock64() {
  if (current_thread != nullptr) current_thread->block->note_progress();
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::nanoseconds(now).count();
}
long stepwise_cpu::clock() {
  return current_thread != nullptr ? clock64() : std::clock();
}

void __trap() {
  Thread& thread = this_thread();
  fault(thread, cudaErrorLaunchFailure,
        "__trap in the kernel " + thread.block->launch.name() + ", " +
            thread_name(thread));
}

void __syncwarp(unsigned mask) { meet(syncwarp_function, mask, 0, CALLER); }

unsigned __activemask() {
  return meet("__activemask", ~0U, 0, CALLER, State::at_activemask).present;
}

unsigned __ballot_sync(unsigned mask, int predicate) {
  return voting(true, mask, predicate, CALLER);
}
int __any_sync(unsigned mask, int predicate) {
  return voting(true, mask, predicate, CALLER) != 0;
}
int __all_sync(unsigned mask, int predicate) {
  return voting(false, mask, predicate, CALLER) == 0;
}

#define DEFINE_EXCHANGES(T)                                               \
  T __shfl_sync(unsigned mask, T value, int lane, int width) {            \
    return shuffle(Shuffle::direct, mask, value, lane, width, CALLER);    \
  }                                                                       \
  T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width) {   \
    return shuffle(Shuffle::up, mask, value, delta, width, CALLER);       \
  }                                                                       \
  T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width) { \
    return shuffle(Shuffle::down, mask, value, delta, width, CALLER);     \
  }                                                                       \
  T __shfl_xor_sync(unsigned mask, T value, int flip, int width) {        \
    return shuffle(Shuffle::butterfly, mask, value, flip, width, CALLER); \
  }                                                                       \
  unsigned __match_any_sync(unsigned mask, T value) {                     \
    const Meeting meeting = meet(a_match, mask, value, CALLER);           \
    return offering(meeting, meeting.offered);                            \
  }                                                                       \
  unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {     \
    return match_all(mask, value, all_equal, CALLER);                     \
  }
STEPWISE_LANE_TYPES(DEFINE_EXCHANGES)

#define DEFINE_REDUCTION(function, T, combine)                            \
  T function(unsigned mask, T value) {                                    \
    return reduce(mask, value, CALLER, [](T a, T b) { return combine; }); \
  }
STEPWISE_LANE_REDUCTIONS(DEFINE_REDUCTION)
