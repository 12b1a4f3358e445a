#include "stepwise/device.hpp"

#include "stepwise/check.hpp"
#include "stepwise/errors.hpp"
#include "stepwise/text.hpp"

#ifndef STEPWISE_BACKEND
#define STEPWISE_BACKEND "gpu"
#endif

namespace stepwise {

const Device& device() {
  static const Device current = [] {
    int number = 0;
    check(cudaGetDevice(&number));
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, number));
    return Device{properties.name, 10 * properties.major + properties.minor,
                  properties.multiProcessorCount, properties.l2CacheSize};
  }();
  return current;
}

std::string backend() { return STEPWISE_BACKEND; }

void require_architecture(const std::string& needed) {
  const int number = std::stoi(needed.substr(needed.find('_') + 1));
  const int present = device().architecture;
  if (needed.back() == 'a' ? present == number : present >= number) return;
  throw CannotRun("it needs " + needed + ", and the " + device().name + " is sm_" +
                  std::to_string(present) +
                  ". make run lists the chapter's other steps, which do the same job");
}

void require_device_memory(double bytes) {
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

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace stepwise
