// Runs the lanes of one warp, and brings together those that call a function together.
#pragma once

#include "scheduler/thread.hpp"

namespace stepwise_cpu {

inline bool has_lane(unsigned lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }

// Calls visit(lane) for each lane in the set, lowest first.
template <class Visit>
void for_lanes(unsigned lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<unsigned>(__builtin_ctz(lanes)));
}

// Until none of the 32 lanes is ready. For the profiler it takes one step, so that the
// warps of a block keep abreast, and returns whether there may be more.
bool run_warp(Thread* warp);

// One step of a block whose threads all keep together, as if they were one warp.
bool step_abreast(std::vector<Thread>& threads);

// The calling lane offers a pointer, and waits for all the warp's running lanes.
Meeting meet_warp(const char* function, const void* offered, Address code);

// __syncwarp is the one meeting that orders memory.
extern const char* const syncwarp_function;

}  // namespace stepwise_cpu
