// What the program runs on.
#pragma once

#include <string>

namespace stepwise {

struct Device {
  std::string name;
  int architecture = 0;  // 90 for compute capability 9.0
  int multiprocessors = 0;
  int l2_bytes = 0;
};

// The current device. Throws CannotRun if there is none.
inline const Device& device();

// "gpu", or the variant of the CPU backend that this program was built for.
inline std::string backend();
inline bool on_gpu() { return backend() == "gpu"; }
inline bool under_checker() { return backend() == "check"; }

// Throws CannotRun unless the device runs code for this architecture: "sm_80" means
// that or a later one, and "sm_90a" only sm_90.
inline void require_architecture(const std::string& needed);

// Throws TooLarge unless the device has this much memory free.
inline void require_device_memory(double bytes);

}  // namespace stepwise

#include "stepwise/gpu/limits.hpp"
