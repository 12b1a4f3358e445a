// What each of CUDA's errors means to the user.
#pragma once

#include <string>

#include "stepwise/check.hpp"
#include "stepwise/errors.hpp"

namespace stepwise {

// "13.0" for CUDA's 13000.
inline std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

inline std::string without_folder(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

inline cudaDeviceProp device_properties() {
  int number = 0;
  check(cudaGetDevice(&number));
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, number));
  return properties;
}

inline std::string why_no_device(cudaError_t error) {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
    return "no NVIDIA driver is installed";
  }
  if (error == cudaErrorInsufficientDriver || error == cudaErrorUnsupportedPtxVersion) {
    return "the driver supports CUDA " + version_text(driver) +
           ", but this program was built with CUDA " + version_text(CUDART_VERSION) +
           "; update the driver, or build with an older toolkit";
  }
  return std::string("no usable GPU (") + cudaGetErrorString(error) + ")";
}

inline void check(cudaError_t error, const char* file, int line) {
  switch (error) {
    case cudaSuccess:
      return;
    case cudaErrorNoDevice:
    case cudaErrorStubLibrary:
    case cudaErrorDevicesUnavailable:
    case cudaErrorSystemDriverMismatch:
    case cudaErrorInsufficientDriver:
    case cudaErrorUnsupportedPtxVersion:
      throw CannotRun(why_no_device(error) +
                      ". To run on the CPU instead: make run BACKEND=cpu");
    case cudaErrorNoKernelImageForDevice: {
      const cudaDeviceProp card = device_properties();
      throw CannotRun("this program holds no code for the " + std::string(card.name) +
                      ". Rebuild it: make build ARCH=" +
                      std::to_string(10 * card.major + card.minor));
    }
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
    case cudaErrorLaunchFailure:
      // The line that learns of it is seldom to blame.
      throw CudaError(std::string("a kernel failed: ") + cudaGetErrorString(error) +
                      ". To find the line, use make check or compute-sanitizer");
    default:
      throw CudaError(without_folder(file) + ":" + std::to_string(line) + ": " +
                      cudaGetErrorString(error) + " (" + cudaGetErrorName(error) + ")");
  }
}

}  // namespace stepwise
