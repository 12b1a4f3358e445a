// Gathers the accesses that the lanes of a warp make in one step into requests, and
// counts them and the branches by site.
#pragma once

#include "counters/memory_rules.hpp"
#include "model/prediction.hpp"
#include "model/timeline.hpp"
#include "reports/profile_table.hpp"

namespace stepwise_cpu {

// Whoever wants more than the counts. It hears nothing after cudaProfilerStop.
class Audience {
 public:
  virtual ~Audience() = default;

  // Whether the profiler should print its tables as well.
  virtual bool wants_tables() const { return true; }

  // `warp` is the first of its 32 threads. `cost` is in sectors or bank conflicts.
  virtual void requested(const Thread* /*warp*/, Site, Event, const Request&,
                         unsigned /*cost*/) {}

  // These lanes ran together from `start`, and each now stands at its `stopped_at`.
  virtual void stepped(const Thread* /*warp*/, unsigned /*lanes*/, Site /*start*/) {}

  virtual void launch_ended(const Launch&, const Profile&, const Prediction&) {}
  virtual void program_ended(const std::vector<Span>& /*timeline*/) {}
};

// A new profiler, which prints its tables when the program ends.
Observer& make_profiler(Audience& audience);

}  // namespace stepwise_cpu
