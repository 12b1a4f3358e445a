// The CPU backend's profiler predicts how long a GPU would take.
#pragma once

#include <cuda_runtime.h>

#include <optional>
#include <string>

namespace stepwise {

struct Forecast {
  double us = 0;
  std::string limit, card;
};

// For the work that was queued since the last call. Only the profiler has one.
inline std::optional<Forecast> forecast() {
#ifdef STEPWISE_CPU_BACKEND
  const auto [us, limit, card] = stepwise_cpu::forecast();
  if (us >= 0) return Forecast{us, limit, card};
#endif
  return std::nullopt;
}

}  // namespace stepwise
