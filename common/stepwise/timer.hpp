// Two stopwatches. Each starts when it is made.
#pragma once

#include <chrono>

#include "stepwise/stream.hpp"

namespace stepwise {

// Time on the host. It sees device work only if the host waits for that work.
class WallTimer {
 public:
  // Without a constructor, nvcc 12.0 refuses a const WallTimer.
  WallTimer() : start_(Clock::now()) {}

  double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_;
};

// Time on the device, between two events that queue up like kernels.
class EventTimer {
 public:
  EventTimer() { check(cudaEventRecord(start_.get())); }

  // Waits for all the work that has been queued since the start.
  double elapsed_ms() {
    check(cudaEventRecord(stop_.get()));
    check(cudaEventSynchronize(stop_.get()));
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start_.get(), stop_.get()));
    return ms;
  }

 private:
  Event start_ = make_event();
  Event stop_ = make_event();
};

}  // namespace stepwise
