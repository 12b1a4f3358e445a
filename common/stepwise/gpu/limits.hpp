// Asks the runtime about the device.
#pragma once

#include "stepwise/check.hpp"
#include "stepwise/device.hpp"
#include "stepwise/host/text.hpp"

namespace stepwise {

inline const Device& device() {
  static const Device current = [] {
    const cudaDeviceProp properties = device_properties();
    return Device{properties.name, 10 * properties.major + properties.minor,
                  properties.multiProcessorCount, properties.l2CacheSize};
  }();
  return current;
}

inline std::string backend() {
#ifdef STEPWISE_CPU_BACKEND
  return stepwise_cpu::variant();
#else
  return "gpu";
#endif
}

inline void require_architecture(const std::string& needed) {
  const int number = std::stoi(needed.substr(needed.find('_') + 1));
  const int present = device().architecture;
  if (needed.back() == 'a' ? present == number : present >= number) return;
  const std::string advice =
      on_gpu() ? "make run lists the chapter's other steps, which do the same job"
               : "Compile it with -arch=" + needed;
  throw CannotRun("it needs " + needed + ", and the " + device().name + " is sm_" +
                  std::to_string(present) + ". " + advice);
}

inline void require_device_memory(double bytes) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  check(cudaMemGetInfo(&free_bytes, &total_bytes));
  if (bytes > static_cast<double>(free_bytes)) {
    throw TooLarge("this size needs " + bytes_text(bytes) +
                   " of device memory, but the " + device().name + " has " +
                   bytes_text(static_cast<double>(free_bytes)) +
                   " free; choose a smaller one");
  }
}

}  // namespace stepwise
