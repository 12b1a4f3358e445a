// Owns an array in device memory, and frees it on every way out of a scope.
#pragma once

#include <memory>
#include <string>

#include "stepwise/check.hpp"
#include "stepwise/device.hpp"
#include "stepwise/errors.hpp"
#include "stepwise/index.hpp"

namespace stepwise {

template <class T>
class DeviceBuffer {
 public:
  DeviceBuffer() = default;

  // The elements are not initialised.
  explicit DeviceBuffer(Index size) : DeviceBuffer(size, 1) {}

  DeviceBuffer(Index rows, Index cols) {
    if (rows < 0 || cols < 0) throw InputError("a buffer cannot have a negative size");
    require_device_memory(static_cast<double>(rows) * cols * sizeof(T));
    size_ = rows * cols;
    void* memory = nullptr;
    const cudaError_t error = cudaMalloc(&memory, size_ * sizeof(T));
    if (error == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // handled here, so the next launch must not report it
      throw TooLarge("the device is out of memory; choose a smaller size");
    }
    check(error);
    data_.reset(static_cast<T*>(memory));
  }

  T* data() { return data_.get(); }
  const T* data() const { return data_.get(); }
  Index size() const { return data_ ? size_ : 0; }
  std::size_t bytes() const { return size() * sizeof(T); }

  // From and to any contiguous host container of the same size.
  template <class Host>
  void upload(const Host& host) {
    require_size(static_cast<Index>(host.size()));
    const T* from = host.data();
    check(cudaMemcpy(data(), from, bytes(), cudaMemcpyHostToDevice));
  }

  template <class Host>
  void download(Host& host) const {
    require_size(static_cast<Index>(host.size()));
    T* to = host.data();
    check(cudaMemcpy(to, data(), bytes(), cudaMemcpyDeviceToHost));
  }

 private:
  // A destructor cannot throw. An error here is sticky, and the next call reports it.
  struct Free {
    void operator()(T* memory) const { cudaFree(memory); }
  };

  void require_size(Index host_size) const {
    if (host_size != size()) {
      throw InputError("cannot copy between " + std::to_string(host_size) +
                       " elements on the host and " + std::to_string(size()) +
                       " on the device");
    }
  }

  Index size_ = 0;
  std::unique_ptr<T, Free> data_;
};

}  // namespace stepwise
