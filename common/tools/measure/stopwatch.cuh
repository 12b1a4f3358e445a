// How the small benchmarks are timed.
#pragma once

#include <algorithm>
#include <array>
#include <functional>

#include "stepwise/timer.hpp"

// The median of five runs, after one that warms up. `prepare` is off the clock.
template <class Run>
double nanoseconds(Run run, const std::function<void()>& prepare = [] {}) {
  std::array<double, 6> times{};
  for (double& time : times) {
    prepare();
    stepwise::EventTimer timer;
    run();
    stepwise::check_launch();
    time = 1e6 * timer.elapsed_ms();
  }
  std::sort(times.begin() + 1, times.end());
  return times[3];
}
